(** Smooth functions are closed under sums, products, composition and derivatives. *)

From Coq Require Import FunctionalExtensionality Lra.
From Coquelicot Require Import Hierarchy Continuity Derive ElemFct.
From Lagreg Require Import Numbers Derivatives.

(** f can be differentiated n times near a. *)
Fixpoint Cn (n : nat) (f : R -> R) (a : R) : Prop :=
  match n with
  | O => True
  | S fewer => locally a (ex_derive f) /\ Cn fewer (Derive f) a
  end.

Definition SlopeNear (f f' : R -> R) (a : R) : Prop := locally a (fun x => is_derive f x (f' x)).

Lemma near_all (a : R) (p : R -> Prop) : (forall x, p x) -> locally a p.
Proof. apply filter_forall. Qed.

Lemma near_one (a : R) (p q : R -> Prop) : locally a p -> (forall x, p x -> q x) -> locally a q.
Proof. intros P each. exact (filter_imp p q each P). Qed.

Lemma near_both (a : R) (p q r : R -> Prop) :
  locally a p -> locally a q -> (forall x, p x -> q x -> r x) -> locally a r.
Proof. intros P Q both. generalize (filter_and _ _ P Q). apply filter_imp. intros x []. auto. Qed.

Lemma SlopeNear_Derive (f : R -> R) (a : R) : locally a (ex_derive f) -> SlopeNear f (Derive f) a.
Proof. intros F. apply (near_one _ _ _ F), Derive_correct. Qed.

Lemma SlopeNear_plus (f g f' g' : R -> R) (a : R) :
  SlopeNear f f' a -> SlopeNear g g' a -> SlopeNear (fun x => f x + g x) (fun x => f' x + g' x) a.
Proof. intros F G. apply (near_both a _ _ _ F G). intros x. apply (is_derive_plus f g). Qed.

Lemma SlopeNear_mult (f g f' g' : R -> R) (a : R) :
  SlopeNear f f' a -> SlopeNear g g' a -> SlopeNear (fun x => f x * g x) (fun x => f' x * g x + f x * g' x) a.
Proof. intros F G. apply (near_both a _ _ _ F G). intros x ? ?. now apply Derive.is_derive_mult. Qed.

Lemma near_image (f f' : R -> R) (a : R) (p : R -> Prop) :
  SlopeNear f f' a -> locally (f a) p -> locally a (fun x => p (f x)).
Proof. intros F%locally_singleton. apply (ex_derive_continuous f). now exists (f' a). Qed.

Lemma SlopeNear_comp (g f g' f' : R -> R) (a : R) :
  SlopeNear g g' (f a) -> SlopeNear f f' a -> SlopeNear (fun x => g (f x)) (fun x => f' x * g' (f x)) a.
Proof.
  intros G F. apply (near_both a _ _ _ (near_image f f' a _ F G) F). intros x. apply (is_derive_comp g f).
Qed.

Lemma Cn_ext (n : nat) (f g : R -> R) (a : R) :
  locally a (fun x => f x = g x) -> Cn n f a -> Cn n g a.
Proof.
  revert f g. induction n as [| n fewer]; [easy |]. intros f g agree%locally_locally [once rest]. split.
  - apply (near_both a _ _ _ agree once). intros x. apply (ex_derive_ext_loc f g).
  - revert rest. apply fewer. apply (near_one _ _ _ agree). intros x. apply Derive_ext_loc.
Qed.

Lemma Cn_step (n : nat) (f f' : R -> R) (a : R) : SlopeNear f f' a -> Cn n f' a -> Cn (S n) f a.
Proof.
  intros F rest. split.
  - apply (near_one _ _ _ F). intros x. now exists (f' x).
  - revert rest. apply Cn_ext. apply (near_one _ _ _ F). intros x ?. symmetry. now apply is_derive_unique.
Qed.

Lemma Cn_fewer (n : nat) (f : R -> R) (a : R) : Cn (S n) f a -> Cn n f a.
Proof. revert f. induction n as [| n fewer]; [easy |]. intros f [once rest]. split; auto. Qed.

Lemma SlopeNear_const (c a : R) : SlopeNear (fun _ => c) (fun _ => 0) a.
Proof. apply near_all, (is_derive_const c). Qed.

Lemma Cn_const (n : nat) (c a : R) : Cn n (fun _ => c) a.
Proof. revert c. induction n; [easy |]. intros c. now apply (Cn_step _ _ _ _ (SlopeNear_const c a)). Qed.

Lemma Cn_plus (n : nat) (f g : R -> R) (a : R) :
  Cn n f a -> Cn n g a -> Cn n (fun x => f x + g x) a.
Proof.
  revert f g. induction n as [| n fewer]; [easy |]. intros f g [F%SlopeNear_Derive ?] [G%SlopeNear_Derive ?].
  apply (Cn_step _ _ _ _ (SlopeNear_plus _ _ _ _ a F G)). now apply fewer.
Qed.

Lemma Cn_mult (n : nat) (f g : R -> R) (a : R) :
  Cn n f a -> Cn n g a -> Cn n (fun x => f x * g x) a.
Proof.
  revert f g. induction n as [| n fewer]; [easy |]. intros f g F G.
  pose proof (Cn_fewer _ _ _ F). pose proof (Cn_fewer _ _ _ G).
  destruct F as [F%SlopeNear_Derive ?], G as [G%SlopeNear_Derive ?].
  apply (Cn_step _ _ _ _ (SlopeNear_mult _ _ _ _ a F G)). apply Cn_plus; now apply fewer.
Qed.

Lemma Cn_comp (n : nat) (g f : R -> R) (a : R) :
  Cn n g (f a) -> Cn n f a -> Cn n (fun x => g (f x)) a.
Proof.
  revert g. induction n as [| n fewer]; [easy |]. intros g [G%SlopeNear_Derive ?] F.
  pose proof (Cn_fewer _ _ _ F). destruct F as [F%SlopeNear_Derive ?].
  apply (Cn_step _ _ _ _ (SlopeNear_comp _ _ _ _ a G F)). apply Cn_mult; [| apply fewer]; assumption.
Qed.

Lemma Derive_n_Derive (f : R -> R) (n : nat) : Derive_n (Derive f) n = Derive_n f (S n).
Proof. extensionality x. rewrite <- Nat.add_1_r. apply (Derive_n_comp f n 1). Qed.

Lemma Smooth_Derive (f : R -> R) (a : R) : Smooth f a -> Smooth (Derive f) a.
Proof.
  intros F. apply (near_one _ _ _ F). intros x every [| n]; [easy |]. cbn [ex_derive_n].
  rewrite Derive_n_Derive.
  apply (every (S (S n))).
Qed.

Lemma Smooth_Cn (f : R -> R) (a : R) : Smooth f a <-> locally a (fun x => forall n, Cn n f x).
Proof.
  split.
  - intros near%locally_locally. apply (near_one _ _ _ near). clear near. intros x smooth n. revert f smooth.
    induction n as [| n fewer]; [easy |]. intros f smooth. split; [| now apply fewer, Smooth_Derive].
    apply (near_one _ _ _ smooth). intros y every. apply (every 1%nat).
  - intros near. apply (near_one _ _ _ near). clear near. intros x every [| n]; [easy |].
    specialize (every (S n)). cbn [ex_derive_n].
    revert f every. induction n as [| n fewer]; intros f [once rest].
    + exact (locally_singleton _ _ once).
    + rewrite <- Derive_n_Derive. now apply fewer.
Qed.

Lemma Cn_exp (n : nat) (a : R) : Cn n exp a.
Proof. induction n; [easy |]. apply (Cn_step _ _ exp); [apply near_all, is_derive_exp | assumption]. Qed.

Lemma is_derive_cosine (x : R) : is_derive cos x (-1 * sin x).
Proof. replace (-1 * sin x) with (- sin x) by ring. apply is_derive_cos. Qed.

Lemma Cn_waves (n : nat) (a : R) : Cn n sin a /\ Cn n cos a.
Proof.
  induction n as [| n [sine cosine]]; [easy |]. split.
  - apply (Cn_step _ _ cos); [apply near_all, is_derive_sin | assumption].
  - apply (Cn_step _ _ (fun x => -1 * sin x)); [| apply Cn_mult; auto using Cn_const].
    apply near_all, is_derive_cosine.
Qed.

Lemma SlopeNear_inv (a : R) : a <> 0 -> SlopeNear Rinv (fun x => -1 * (/ x * / x)) a.
Proof.
  intros near%(open_neq 0). apply (near_one _ _ _ near). intros x away.
  replace (-1 * (/ x * / x)) with (- (1) / x ^ 2) by now field.
  apply (is_derive_inv (fun x => x)); [apply (is_derive_id x) | exact away].
Qed.

Lemma Cn_inv (n : nat) (a : R) : a <> 0 -> Cn n Rinv a.
Proof.
  intros away. induction n; [easy |]. apply (Cn_step _ _ _ _ (SlopeNear_inv a away)).
  repeat apply Cn_mult; auto using Cn_const.
Qed.

Lemma SlopeNear_ln (a : R) : 0 < a -> SlopeNear ln Rinv a.
Proof. intros positive%(open_gt 0). apply (near_one _ _ _ positive), is_derive_ln. Qed.

Lemma Cn_ln (n : nat) (a : R) : 0 < a -> Cn n ln a.
Proof.
  intros positive. apply Cn_fewer, (Cn_step _ _ _ _ (SlopeNear_ln a positive)), Cn_inv. lra.
Qed.

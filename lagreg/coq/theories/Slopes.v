(** The rules of differentiation, from which each instance of the axiom smooth_by_parts is put together. *)

From Coq Require Import Classical ClassicalEpsilon FunctionalExtensionality Lia Lra.
From Coquelicot Require Import Hierarchy Derive ElemFct.
From Lagreg Require Import Numbers Elementary Sums Derivatives Smoothness.

(** Near a, f is smooth and has the derivative f'. *)
Definition Slope (f f' : R -> R) (a : R) : Prop :=
  locally a (fun x => forall n, Cn n f x) /\ SlopeNear f f' a.

Lemma Slope_at (f f' : R -> R) (a d : R) : Slope f f' a -> f' a = d -> Smooth f a /\ Derivative f a = d.
Proof.
  intros [smooth slope%locally_singleton] <-. split; [now apply Smooth_Cn | now apply is_derive_unique].
Qed.

Lemma Slope_as (f f' g' : R -> R) (a : R) : Slope f f' a -> (forall x, f' x = g' x) -> Slope f g' a.
Proof. now intros slope <-%functional_extensionality. Qed.

Lemma Slope_ext (f g f' : R -> R) (a : R) : locally a (fun x => f x = g x) -> Slope f f' a -> Slope g f' a.
Proof.
  intros agree%locally_locally [smooth slope]. split.
  - apply (near_both a _ _ _ agree smooth). eauto using Cn_ext.
  - apply (near_both a _ _ _ agree slope). intros x. apply (is_derive_ext_loc f g).
Qed.

Lemma Slope_const (c a : R) : Slope (fun _ => c) (fun _ => 0) a.
Proof. split; [apply near_all; auto using Cn_const | apply SlopeNear_const]. Qed.

Lemma Slope_id (a : R) : Slope (fun x => x) (fun _ => 1) a.
Proof.
  assert (slope : forall a, SlopeNear (fun x => x) (fun _ => 1) a).
  { intros b. apply near_all. intros x. apply (is_derive_id x). }
  split; [| apply slope]. apply near_all. eauto using Cn_fewer, Cn_step, Cn_const.
Qed.

Lemma Slope_comp (g f g' f' : R -> R) (a : R) :
  Slope g g' (f a) -> Slope f f' a -> Slope (fun x => g (f x)) (fun x => f' x * g' (f x)) a.
Proof.
  intros [G G'] [F F']. split; [| now apply SlopeNear_comp].
  apply (near_both a _ _ _ (near_image f f' a _ F' G) F). auto using Cn_comp.
Qed.

Lemma Slope_plus (f g f' g' : R -> R) (a : R) :
  Slope f f' a -> Slope g g' a -> Slope (fun x => f x + g x) (fun x => f' x + g' x) a.
Proof.
  intros [F F'] [G G']. split; [| now apply SlopeNear_plus]. apply (near_both a _ _ _ F G).
  auto using Cn_plus.
Qed.

Lemma Slope_mult (f g f' g' : R -> R) (a : R) :
  Slope f f' a -> Slope g g' a -> Slope (fun x => f x * g x) (fun x => f' x * g x + f x * g' x) a.
Proof.
  intros [F F'] [G G']. split; [| now apply SlopeNear_mult]. apply (near_both a _ _ _ F G).
  auto using Cn_mult.
Qed.

Lemma Slope_scale_left (c : R) (f f' : R -> R) (a : R) :
  Slope f f' a -> Slope (fun x => c * f x) (fun x => c * f' x) a.
Proof. intros F. apply (Slope_as _ _ _ _ (Slope_mult _ _ _ _ a (Slope_const c a) F)). intros. ring. Qed.

Lemma Slope_scale_right (c : R) (f f' : R -> R) (a : R) :
  Slope f f' a -> Slope (fun x => f x * c) (fun x => f' x * c) a.
Proof. intros F. apply (Slope_as _ _ _ _ (Slope_mult _ _ _ _ a F (Slope_const c a))). intros. ring. Qed.

Lemma Slope_pow (f f' : R -> R) (n : nat) (a : R) :
  Slope f f' a -> Slope (fun x => f x ^ n) (fun x => IZR (Z.of_nat n) * f x ^ pred n * f' x) a.
Proof.
  intros F. rewrite <- INR_IZR_INZ. induction n as [| n earlier].
  - apply (Slope_as _ _ _ _ (Slope_const 1 a)). intros. cbn. ring.
  - apply (Slope_as _ _ _ _ (Slope_mult _ _ _ _ a F earlier)). intros. rewrite S_INR.
    destruct n; cbn [pred pow]; [cbn [INR] |]; ring.
Qed.

Lemma Slope_inv (f f' : R -> R) (a : R) :
  Slope f f' a -> f a <> 0 -> Slope (fun x => / f x) (fun x => f' x * (-1 * (/ f x * / f x))) a.
Proof.
  intros F away. apply (Slope_comp Rinv f (fun y => -1 * (/ y * / y))); [| exact F].
  split; [| now apply SlopeNear_inv]. apply (near_one _ _ _ (open_neq 0 _ away)). auto using Cn_inv.
Qed.

Lemma Slope_exp (f f' : R -> R) (a : R) :
  Slope f f' a -> Slope (fun x => exp (f x)) (fun x => f' x * exp (f x)) a.
Proof. apply Slope_comp. split; apply near_all; auto using Cn_exp, is_derive_exp. Qed.

Lemma Slope_ln (f f' : R -> R) (a : R) :
  Slope f f' a -> 0 < f a -> Slope (fun x => ln (f x)) (fun x => f' x * / f x) a.
Proof.
  intros F positive. apply Slope_comp; [| exact F]. split; [| now apply SlopeNear_ln].
  apply (near_one _ _ _ (open_gt 0 _ positive)). auto using Cn_ln.
Qed.

Lemma Slope_sin (f f' : R -> R) (a : R) :
  Slope f f' a -> Slope (fun x => sin (f x)) (fun x => f' x * cos (f x)) a.
Proof. apply Slope_comp. split; apply near_all; intros; [apply Cn_waves | apply is_derive_sin]. Qed.

Lemma Slope_cos (f f' : R -> R) (a : R) :
  Slope f f' a -> Slope (fun x => cos (f x)) (fun x => f' x * (-1 * sin (f x))) a.
Proof.
  apply (Slope_comp cos f (fun y => -1 * sin y)).
  split; apply near_all; [intros; apply Cn_waves | apply is_derive_cosine].
Qed.

Lemma Slope_power (f g f' g' : R -> R) (a : R) :
  Slope f f' a -> Slope g g' a -> 0 < f a ->
  Slope (fun x => power (f x) (g x))
    (fun x => g x * power (f x) (g x + -1 * 1) * f' x + power (f x) (g x) * ln (f x) * g' x) a.
Proof.
  intros F G positive. pose proof (near_image f f' a _ (proj2 F) (open_gt 0 _ positive)) as near.
  destruct (Slope_exp _ _ a (Slope_mult _ _ _ _ a G (Slope_ln _ _ a F positive))) as [smooth slope].
  apply (Slope_ext (fun x => exp (g x * ln (f x)))).
  - apply (near_one _ _ _ near). intros. symmetry. now apply power_exp.
  - split; [exact smooth |]. apply (near_both a _ _ _ near slope). intros x above.
    rewrite !power_exp, (Rmult_plus_distr_r (g x)), exp_plus by exact above.
    replace (-1 * 1 * ln (f x)) with (- ln (f x)) by ring. rewrite exp_Ropp, exp_ln by exact above.
    intros derived. refine (eq_ind _ (is_derive _ x) derived _ _). simpl. ring.
Qed.

Lemma Slope_If (p : Prop) (f g f' g' : R -> R) (a : R) :
  (p -> Slope f f' a) -> (~ p -> Slope g g' a) ->
  Slope (fun x => If p (f x) (g x)) (fun x => If p (f' x) (g' x)) a.
Proof. unfold If. destruct (excluded_middle_informative p); auto. Qed.

Lemma Slope_Sum (m n : Z) (f f' : Z -> R -> R) (a : R) :
  (forall j, IZR m <= IZR j <= IZR n -> Slope (f j) (f' j) a) ->
  Slope (fun x => Sum m n (fun j => f j x)) (fun x => Sum m n (fun j => f' j x)) a.
Proof.
  intros each. unfold Sum. assert (few : (Z.to_nat (n - m + 1) <= Z.to_nat (n - m + 1))%nat) by lia.
  revert few. generalize (Z.to_nat (n - m + 1)) at 1 3 4. intros count.
  induction count as [| count earlier]; intros few; [apply (Slope_const 0) |].
  cbn [sum_from]. apply Slope_plus; [apply earlier | apply each, between_IZR]; lia.
Qed.

(** A derivative at a moving point is differentiated as the formula g' that it equals there. *)
Lemma Slope_Derivative (g f g' f' h' : R -> R) (a : R) :
  Slope g g' (f a) -> Slope f f' a -> Slope (fun x => g' (f x)) h' a ->
  Slope (fun x => Derivative g (f x)) h' a.
Proof.
  intros [_ G] [_ F]. apply Slope_ext. apply (near_one _ _ _ (near_image f f' a _ F G)).
  intros x slope. symmetry. now apply is_derive_unique.
Qed.

(** Draws from the hypotheses what the branch conditions and ranges at hand allow. *)
Ltac gather_domains :=
  repeat match goal with
  | H : _ /\ _ |- _ => destruct H
  | H : ~ ?p \/ _ |- _ => destruct H as [H | H]; [now elim H |]
  | H : ?p \/ _, N : ~ ?p |- _ => destruct H as [H | H]; [now elim N |]
  end.

Ltac gather_domains_at j :=
  repeat match goal with
  | H : forall i : Z, @?p i |- _ => generalize (H j : (p j : Prop)); clear H
  end;
  cbv beta; intros; gather_domains.

Ltac apply_rule :=
  lazymatch goal with
  | |- Slope (fun _ => ?c) _ ?a => apply (Slope_const c a)
  | |- Slope (fun x => x) _ ?a => apply (Slope_id a)
  | |- Slope (fun x => @?f x + @?g x) _ _ => eapply (Slope_plus f g)
  | |- Slope (fun x => @?f x * @?g x) _ _ =>
      lazymatch constr:((f, g)) with
      | (fun _ => ?c, _) => eapply (Slope_scale_left c g)
      | (_, fun _ => ?c) => eapply (Slope_scale_right c f)
      | _ => eapply (Slope_mult f g)
      end
  | |- Slope (fun x => @?f x ^ ?n) _ _ => eapply (Slope_pow f _ n)
  | |- Slope (fun x => / @?f x) _ _ => eapply (Slope_inv f)
  | |- Slope (fun x => exp (@?f x)) _ _ => eapply (Slope_exp f)
  | |- Slope (fun x => ln (@?f x)) _ _ => eapply (Slope_ln f)
  | |- Slope (fun x => sin (@?f x)) _ _ => eapply (Slope_sin f)
  | |- Slope (fun x => cos (@?f x)) _ _ => eapply (Slope_cos f)
  | |- Slope (fun x => power (@?f x) (@?g x)) _ _ => eapply (Slope_power f g)
  | |- Slope (fun x => Derivative ?g (@?f x)) _ _ => eapply (Slope_Derivative g f)
  | |- Slope (fun x => If ?p (@?f x) (@?g x)) _ _ => eapply (Slope_If p f g); intro; gather_domains
  | |- Slope (fun x => Sum ?m ?n (fun j => @?f j x)) _ _ =>
      eapply (Slope_Sum m n f); let j := fresh "j" in intros j ?; gather_domains_at j
  | |- Slope (fun _ => _) _ _ => fail "this term cannot be differentiated"
  | |- Slope ?f ?f' ?a => change (Slope (fun x => f x) f' a)
  | |- 0 < _ => apply Rnot_le_lt; assumption
  | |- _ <> 0 => first [assumption | apply Rgt_not_eq, Rnot_le_lt; assumption]
  end.

(** Proves [Slope f ?f' a], and so finds f'. *)
Ltac differentiate := cbv beta; apply_rule; [differentiate ..].

(** Proves that two derivatives are equal, when their terms are only grouped in other ways. *)
Ltac regroup :=
  first
    [ ring
    | match goal with
      | |- ?lhs = ?rhs =>
          let absent_from_right t := (lazymatch rhs with context [t] => fail | _ => idtac end) in
          match lhs with
          | context [Sum ?m ?n ?f] =>
              absent_from_right (Sum m n f);
              match rhs with
              | context [Sum m n ?g] => rewrite (Sum_ext m n f g) by (intros; regroup)
              end
          | context [@If ?p R ?a ?b] =>
              absent_from_right (If p a b);
              match rhs with
              | context [@If p R ?c ?d] => replace (If p a b) with (If p c d) by (symmetry; f_equal; regroup)
              end
          end
      end; regroup ].

Ltac by_smooth_by_parts :=
  unfold all, Rdiv; intros; apply imply_to_or; intro; gather_domains;
  eapply Slope_at; [differentiate | cbv [pred Z.of_nat Pos.of_succ_nat Pos.succ]; regroup].

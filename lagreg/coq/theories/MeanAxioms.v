(** The kernel's axioms on laws and means, but for those on [Uniform]. *)

From Coq Require Import Classical FunctionalExtensionality PropExtensionality.
From Lagreg Require Import Sums.
From Lagreg Require Export FiniteLaws.

Section AnyLaw.
Context {X : Type} (L : Law X).
Implicit Types f g : X -> R.

Lemma ax_congruence_mean f g : (forall x, Support L x -> f x = g x) -> Mean L f = Mean L g.
Proof. apply mean_same. Qed.

Lemma ax_congruence_integrable f g : (forall x, Support L x -> f x = g x) -> Integrable L f = Integrable L g.
Proof.
  intros same. apply propositional_extensionality.
  split; intros known; apply (integrable_same _ _ _ known); intros; [symmetry |]; auto.
Qed.

Lemma ax_constant_mean c : Integrable L (fun _ => c) /\ Mean L (fun _ => c) = 1 * c.
Proof. rewrite mean_const. split; [apply integrable_const | ring]. Qed.

Lemma ax_scaling_mean c f : Mean L (fun x => c * f x) = c * Mean L f.
Proof. apply mean_scale. Qed.

Lemma ax_linearity_mean f c g :
  Integrable L f /\ Integrable L g ->
  Integrable L (fun x => f x + c * g x) /\ Mean L (fun x => f x + c * g x) = Mean L f + c * Mean L g.
Proof. intros []. split; [now apply integrables | now apply mean_sum]. Qed.

Lemma ax_nonnegative_mean f : (forall x, Support L x -> 0 <= f x) -> 0 <= Mean L f.
Proof. apply mean_above. Qed.

Lemma ax_positive_mean f : (forall x, Support L x -> 0 < f x) -> 0 < Mean L f.
Proof. apply mean_positive. Qed.

Lemma ax_finitely_many_outcomes f : Finite L -> Integrable L f.
Proof. apply finite_integrable. Qed.

Lemma ax_domination f g :
  Measurable L f /\ Integrable L g /\ (forall x, Support L x -> Rabs (f x) <= Rabs (g x)) -> Integrable L f.
Proof.
  intros (Mf & Ig%(lattice_abs _ (integrables L)) & below). exact (integrable_dominated _ _ _ Mf Ig below).
Qed.

Lemma ax_exchange_mean_mean {Y} (M : Law Y) (f : X -> Y -> R) :
  Finite L /\ (forall x, Support L x -> Integrable M (f x)) ->
  Integrable M (fun y => Mean L (fun x => f x y)) /\
  Mean L (fun x => Mean M (f x)) = Mean M (fun y => Mean L (fun x => f x y)).
Proof. intros []. now apply finite_exchange. Qed.
End AnyLaw.

Lemma ax_exchange_sum_mean {X} m n (L : Law X) (f : Z -> X -> R) :
  (forall j, IZR m <= IZR j <= IZR n -> Integrable L (f j)) ->
  Integrable L (fun x => Sum m n (fun j => f j x)) /\
  Sum m n (fun j => Mean L (f j)) = Mean L (fun x => Sum m n (fun j => f j x)).
Proof.
  setoid_rewrite between_IZR. induction n as [n empty | n filled earlier] using (range_ind m); intros each.
  - rewrite (functional_extensionality _ _ (fun x => Sum_empty m n (fun j => f j x) empty)), Sum_empty,
      mean_const;
      auto using integrable_const.
  - destruct earlier as [? same]; [intros; apply each; lia |]. specialize (each n ltac:(lia)).
    rewrite (functional_extensionality _ _ (fun x => Sum_last m n (fun j => f j x) filled)), Sum_last, same,
      mean_plus;
      auto using (lattice_plus (integrables L)).
Qed.

Lemma ax_exchange_mean_sum {X} (L : Law X) m n (f : X -> Z -> R) :
  Finite L -> Mean L (fun x => Sum m n (f x)) = Sum m n (fun j => Mean L (fun x => f x j)).
Proof.
  intros. symmetry. apply (ax_exchange_sum_mean m n L (fun j x => f x j)). auto using finite_integrable.
Qed.

(** * Means over each kind of law *)

Lemma ax_point_mean {X} (a : X) f : Mean (Point a) f = f a.
Proof. reflexivity. Qed.

Lemma ax_bernoulli_mean chance f :
  Mean (Bernoulli chance) f = Rmin 1 (Rmax 0 chance) * f 1 + (1 - Rmin 1 (Rmax 0 chance)) * f 0.
Proof. reflexivity. Qed.

Lemma ax_bind_mean {X Y} `{Space Y} (L : Law X) (K : X -> Law Y) f :
  Mean (Bind L K) f = Mean L (fun x => Mean (K x) f).
Proof. reflexivity. Qed.

Lemma ax_last_coordinate n K f :
  Mean (Product n K) f =
  If (1 <= IZR n) (Mean (Product (n - 1) K) (fun x => Mean (K n) (fun t => f (updated n t x))))
  (f (fun _ => 0)).
Proof.
  case_If; [rewrite product_last by now apply le_IZR | rewrite product_none by (apply lt_IZR; lra)];
    reflexivity.
Qed.

Lemma ax_independence n K f i :
  (forall j, Finite (K j)) /\ 1 <= IZR i <= IZR n ->
  Mean (Product n K) f = Mean (Product n K) (fun x => Mean (K i) (fun t => f (updated i t x))).
Proof.
  intros (finite & inside%between_IZR). revert f inside.
  induction n as [| n filled earlier] using (range_ind 1); intros f inside; [lia |].
  rewrite product_last, !extended_mean by easy. destruct (Z.eq_dec i n) as [-> | other].
  - apply mean_same. intros x _. rewrite <- (mean_const (K n) (Mean _ _)) at 1.
    do 2 (apply mean_same; intros ? _). f_equal. extensionality k. unfold updated. now repeat case_If.
  - rewrite earlier by lia. apply mean_same. intros x _.
    rewrite (proj2 (finite_exchange (K i) (K n) _ (finite i) (fun _ _ => finite_integrable _ _ (finite n)))).
    do 2 (apply mean_same; intros ? _). f_equal. extensionality k. unfold updated.
    repeat case_If; try easy. elim other. apply eq_IZR. lra.
Qed.

Lemma ax_congruence_product n K K' :
  (forall j, 1 <= IZR j <= IZR n -> K j = K' j) -> Product n K = Product n K'.
Proof.
  setoid_rewrite between_IZR. induction n as [| n filled earlier] using (range_ind 1); intros same.
  - now rewrite !product_none.
  - rewrite !(product_last n), earlier, same; auto with zarith.
Qed.

(** * Supports *)

(** Equality, written out at each argument of a function. *)
Class Agreement (X : Type) : Type := { agree : X -> X -> Prop; agree_eq x y : (x = y) = agree x y }.

#[export] Instance numbers_agree : Agreement R := {| agree := eq; agree_eq _ _ := eq_refl |}.
#[export, refine] Instance functions_agree {X} `{Agreement X} : Agreement (Z -> X) :=
  {| agree x y := forall j, agree (x j) (y j) |}.
Proof.
  intros x y. apply propositional_extensionality.
  split; [intros -> j; now rewrite <- agree_eq | intros each; extensionality j; now rewrite agree_eq].
Defined.

Lemma ax_support_point {X} `{Agreement X} (a x : X) : Support (Point a) x = agree x a.
Proof. apply agree_eq. Qed.

Lemma ax_support_bernoulli chance x :
  Support (Bernoulli chance) x <-> x = 0 /\ chance < 1 \/ x = 1 /\ 0 < chance.
Proof. reflexivity. Qed.

Lemma ax_support_bind {X Y} `{Space Y} (L : Law X) (K : X -> Law Y) y :
  Support (Bind L K) y <-> exists x, Support L x /\ Support (K x) y.
Proof. reflexivity. Qed.

Lemma ax_support_bind_bernoulli {Y} `{Space Y} chance (K : R -> Law Y) y :
  Support (Bind (Bernoulli chance) K) y =
  (Support (Bernoulli chance) 0 /\ Support (K 0) y \/ Support (Bernoulli chance) 1 /\ Support (K 1) y).
Proof.
  apply propositional_extensionality. cbn.
  split; [intros (x & [[-> ?] | [-> ?]] & ?); auto | intros [? | ?]; [exists 0 | exists 1]; assumption].
Qed.

Lemma product_support n K x :
  Support (Product n K) x <-> forall j, ((1 <= j <= n)%Z -> Support (K j) (x j)) /\
  (~ (1 <= j <= n)%Z -> x j = 0).
Proof.
  revert x. induction n as [| n filled earlier] using (range_ind 1); intros x.
  - rewrite product_none by easy. cbn. split; [intros -> j; split; [lia | easy] |].
    intros each. extensionality j. apply each. lia.
  - rewrite product_last, extended_support by easy. setoid_rewrite earlier. split.
    + intros (y & t & each & ? & ->) j. destruct (Z.eq_dec j n) as [-> |].
      * rewrite updated_here. split; [easy | lia].
      * rewrite updated_elsewhere by easy. split; intros; apply each; lia.
    + intros each. exists (updated n 0 x), (x n).
      split; [intros j | split; [apply each; lia | extensionality j]];
        (destruct (Z.eq_dec j n) as [-> |]; [rewrite updated_here | rewrite !updated_elsewhere by easy]);
          try easy.
      * split; [lia | easy].
      * split; intros; apply each; lia.
Qed.

Lemma ax_support_product n K x :
  Support (Product n K) x <-> forall j, If (1 <= IZR j <= IZR n) (Support (K j) (x j)) (x j = 0).
Proof.
  rewrite product_support. setoid_rewrite <- between_IZR.
  split; intros each j; generalize (each j); case_If; tauto.
Qed.

(** * Finitely many outcomes *)

Definition ax_finite_point := @finite_point.
Arguments ax_finite_point {X}.
Definition ax_finite_bernoulli := finite_bernoulli.
Definition ax_finite_product := finite_product.

Lemma ax_finite_bind {X Y} `{Space Y} (L : Law X) (K : X -> Law Y) :
  Finite L /\ (forall x, Finite (K x)) -> Finite (Bind L K).
Proof. intros []. now apply finite_bind. Qed.

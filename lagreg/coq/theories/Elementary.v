(** The kernel's axioms on logic, whole numbers and real numbers. *)

From Coq Require Import Classical FunctionalExtensionality Lia Lra PropExtensionality.
From Lagreg Require Import Numbers.

Lemma ax_extensionality {A B : Type} (f g : A -> B) : (forall x, f x = g x) -> f = g.
Proof. apply functional_extensionality. Qed.

Lemma ax_choice (p : Prop) {A : Type} (a b : A) : (p -> If p a b = a) /\ (p \/ If p a b = b).
Proof. case_If; tauto. Qed.

Lemma ax_discrete (m n : Z) : IZR m <= IZR n \/ IZR n + 1 <= IZR m.
Proof.
  rewrite <- plus_IZR. destruct (Z_le_gt_dec m n); [left | right]; apply IZR_le; lia.
Qed.

Lemma ax_induction (p : Z -> Prop) (m : R) :
  (forall k, m <= IZR k /\ (forall j, m <= IZR j /\ IZR j < IZR k -> p j) -> p k) ->
  forall k, m <= IZR k -> p k.
Proof.
  intros step k. induction k as [k earlier] using (well_founded_ind (Z.lt_wf (floor m))).
  intros above. apply step. split; [exact above |]. intros j [low high]. apply earlier; [| exact low].
  split; [| now apply lt_IZR]. apply le_IZR. pose proof (base_Int_part m). unfold floor. lra.
Qed.

Lemma ax_square (x : R) : 0 <= x * x.
Proof. apply Rle_0_sqr. Qed.

Lemma ax_extremes (x y : R) :
  (x <= y -> Rmin x y = x /\ Rmax x y = y) /\ (x <= y \/ Rmin x y = y /\ Rmax x y = x).
Proof. unfold Rmin, Rmax. destruct Rle_dec; tauto. Qed.

Lemma ax_modulus (x : R) : (0 <= x -> Rabs x = x) /\ (0 <= x \/ Rabs x = - x).
Proof. unfold Rabs. destruct Rcase_abs; lra. Qed.

Lemma ax_whole_part (x : R) : IZR (floor x) <= x /\ x < IZR (floor x) + 1.
Proof. pose proof (base_Int_part x). unfold floor. lra. Qed.

Lemma ax_reciprocal (x : R) : (x = 0 -> / x = 0) /\ (x = 0 \/ x * / x = 1).
Proof.
  split; [intros ->; apply Rinv_0 |]. destruct (Req_dec x 0); auto using Rinv_r.
Qed.

Lemma ax_exp_of_sum (x y : R) : exp (x + y) = exp x * exp y.
Proof. apply exp_plus. Qed.

Lemma ax_exp_above_tangent (x : R) : 0 < exp x /\ (x = 0 \/ 1 + x < exp x).
Proof. split; [apply exp_pos |]. destruct (Req_dec x 0); auto using exp_ineq1. Qed.

Lemma ax_logarithm (x : R) : ln (exp x) = x /\ (0 < x -> exp (ln x) = x).
Proof. split; [apply ln_exp | apply exp_ln]. Qed.

Lemma floor_IZR (n : Z) : floor (IZR n) = n.
Proof.
  destruct (ax_whole_part (IZR n)) as [low high]. rewrite <- plus_IZR in high.
  apply le_IZR in low. apply lt_IZR in high. lia.
Qed.

Lemma power_IZR (x : R) (n : Z) : power x (IZR n) = powerRZ x n.
Proof. unfold power. rewrite floor_IZR. now apply If_true. Qed.

Lemma power_pow (x : R) (n : nat) : power x (IZR (Z.of_nat n)) = x ^ n.
Proof. now rewrite power_IZR, pow_powerRZ. Qed.

Lemma power_exp (x y : R) : 0 < x -> power x y = exp (y * ln x).
Proof.
  intros positive. unfold power. destruct (classic (y = IZR (floor y))) as [whole | fractional].
  - rewrite If_true, powerRZ_Rpower, <- whole; auto.
  - rewrite If_false, If_true; auto.
Qed.

Lemma ax_real_power (x y : R) :
  (0 < x -> power x y = exp (y * ln x)) /\ (x = 0 /\ 0 < y -> power x y = 0).
Proof.
  split; [apply power_exp |]. intros [-> positive]. unfold power. case_If; [| apply If_false; lra].
  destruct (floor y) as [| n | n]; [lra | apply pow_i, Pos2Nat.is_pos |].
  pose proof (IZR_lt _ _ (Pos2Z.neg_is_neg n)). lra.
Qed.

Lemma ax_whole_power (x : R) (n : Z) :
  0 <= IZR n -> power x (IZR n + 1) = x * power x (IZR n) /\ power x (- IZR n) = / power x (IZR n).
Proof.
  intros natural%le_IZR. rewrite <- plus_IZR, <- opp_IZR. split.
  - rewrite <- (Z2Nat.id n), Z.add_1_r, <- Nat2Z.inj_succ by exact natural. now rewrite !power_pow.
  - rewrite !power_IZR. apply powerRZ_neg'.
Qed.

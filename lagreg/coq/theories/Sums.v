(** The kernel's axioms on finite sums. *)

From Coq Require Import Lia Lra.
From Lagreg Require Import Numbers.

Lemma Sum_empty (m n : Z) (f : Z -> R) : (n < m)%Z -> Sum m n f = 0.
Proof. intros empty. unfold Sum. now replace (Z.to_nat _) with O by lia. Qed.

Lemma Sum_last (m n : Z) (f : Z -> R) : (m <= n)%Z -> Sum m n f = Sum m (n - 1) f + f n.
Proof.
  intros filled. unfold Sum. replace (Z.to_nat (n - m + 1)) with (S (Z.to_nat (n - 1 - m + 1))) by lia.
  cbn [sum_from]. do 2 f_equal. lia.
Qed.

(** Induction on the upper end of a range that starts at m. *)
Lemma range_ind (m : Z) (P : Z -> Prop) :
  (forall n, (n < m)%Z -> P n) -> (forall n, (m <= n)%Z -> P (n - 1)%Z -> P n) -> forall n, P n.
Proof.
  intros empty step n. induction n as [n earlier] using (well_founded_ind (Z.lt_wf (m - 1))).
  destruct (Z_lt_le_dec n m); [auto |]. apply step, earlier; lia.
Qed.

Lemma Sum_ext (m n : Z) (f g : Z -> R) : (forall j, (m <= j <= n)%Z -> f j = g j) -> Sum m n f = Sum m n g.
Proof.
  induction n as [n empty | n filled earlier] using (range_ind m); intros agree.
  - now rewrite !Sum_empty.
  - rewrite !(Sum_last m n), earlier, agree; auto; try lia. intros. apply agree. lia.
Qed.

Lemma Sum_plus (m n : Z) (f g : Z -> R) : Sum m n (fun j => f j + g j) = Sum m n f + Sum m n g.
Proof. unfold Sum. induction (Z.to_nat _); cbn [sum_from]; lra. Qed.

Lemma ax_scaling_sum (m n : Z) (c : R) (f : Z -> R) : Sum m n (fun j => c * f j) = c * Sum m n f.
Proof. unfold Sum. induction (Z.to_nat _); cbn [sum_from]; lra. Qed.

Lemma Sum_zero (m n : Z) (f : Z -> R) : (forall j, (m <= j <= n)%Z -> f j = 0) -> Sum m n f = 0.
Proof.
  intros zero. rewrite (Sum_ext m n f (fun j => 0 * f j)), ax_scaling_sum; [ring |].
  intros j ->%zero. ring.
Qed.

Lemma Sum_split (m k n : Z) (f : Z -> R) : (m - 1 <= k <= n)%Z -> Sum m n f = Sum m k f + Sum (k + 1) n f.
Proof.
  induction n as [n empty | n filled earlier] using (range_ind (k + 1)); intros between.
  - rewrite (Sum_empty (k + 1)) by lia. replace n with k by lia. ring.
  - rewrite !(Sum_last _ n), earlier by lia. ring.
Qed.

Lemma Sum_first (m n : Z) (f : Z -> R) : (m <= n)%Z -> Sum m n f = f m + Sum (m + 1) n f.
Proof. intros filled. rewrite (Sum_split m m n), (Sum_last m m), Sum_empty by lia. ring. Qed.

Lemma between_IZR (m j n : Z) : IZR m <= IZR j <= IZR n <-> (m <= j <= n)%Z.
Proof. split; intros []; auto using IZR_le, le_IZR. Qed.

Lemma ax_congruence_sum (m n : Z) (f g : Z -> R) :
  (forall j, IZR m <= IZR j <= IZR n -> f j = g j) -> Sum m n f = Sum m n g.
Proof. intros agree. apply Sum_ext. intros j inside%between_IZR. auto. Qed.

Lemma ax_constant_sum (m n : Z) (c : R) : Sum m n (fun _ => c) = Rmax (IZR n - IZR m + 1) 0 * c.
Proof.
  transitivity (IZR (Z.of_nat (Z.to_nat (n - m + 1))) * c).
  - rewrite <- INR_IZR_INZ. unfold Sum.
    induction (Z.to_nat _); [cbn | rewrite S_INR; cbn [sum_from]]; lra.
  - rewrite <- minus_IZR, <- plus_IZR. f_equal.
    destruct (Z_le_gt_dec 0 (n - m + 1)); [rewrite Rmax_left | rewrite Rmax_right];
      solve [f_equal; lia | apply IZR_le; lia].
Qed.

Lemma ax_linearity_sum (m n : Z) (f : Z -> R) (c : R) (g : Z -> R) :
  Sum m n (fun j => f j + c * g j) = Sum m n f + c * Sum m n g.
Proof. now rewrite Sum_plus, ax_scaling_sum. Qed.

Lemma Sum_nonnegative (m n : Z) (f : Z -> R) : (forall j, (m <= j <= n)%Z -> 0 <= f j) -> 0 <= Sum m n f.
Proof.
  induction n as [n empty | n filled earlier] using (range_ind m); intros each.
  - rewrite Sum_empty by exact empty. lra.
  - rewrite Sum_last by exact filled. apply Rplus_le_le_0_compat; [apply earlier; intros |]; apply each; lia.
Qed.

Lemma ax_nonnegative_sum (m n : Z) (f : Z -> R) :
  (forall j, IZR m <= IZR j <= IZR n -> 0 <= f j) -> 0 <= Sum m n f.
Proof. intros each. apply Sum_nonnegative. intros j inside%between_IZR. auto. Qed.

Lemma ax_positive_sum (m n : Z) (f : Z -> R) :
  IZR m <= IZR n /\ (forall j, IZR m <= IZR j <= IZR n -> 0 < f j) -> 0 < Sum m n f.
Proof.
  intros [filled%le_IZR each]. rewrite Sum_last by exact filled.
  apply Rplus_le_lt_0_compat; [apply Sum_nonnegative; left |]; apply each, between_IZR; lia.
Qed.

Lemma ax_widening_sum (m n : Z) (f : Z -> R) (low high : Z) :
  IZR low <= IZR m /\ IZR n <= IZR high ->
  Sum low high (fun j => If (IZR m <= IZR j <= IZR n) (f j) 0) = Sum m n f.
Proof.
  intros [lower%le_IZR higher%le_IZR]. set (cut j := If _ (f j) 0).
  assert (outside : forall j, ~ (m <= j <= n)%Z -> cut j = 0).
  { intros j out. apply If_false. now rewrite between_IZR. }
  destruct (Z_lt_le_dec n m).
  - rewrite (Sum_empty m n) by assumption. apply Sum_zero. intros. apply outside. lia.
  - rewrite (Sum_split low n high), (Sum_split low (m - 1) n), Z.sub_add by lia.
    rewrite (Sum_zero low), (Sum_zero (n + 1)) by (intros; apply outside; lia).
    rewrite (ax_congruence_sum m n cut f) by (intros; now apply If_true). ring.
Qed.

Lemma ax_last_term (f : Z -> R) (m n : Z) : Sum m n f = If (IZR m <= IZR n) (Sum m (n - 1) f + f n) 0.
Proof. case_If; [now apply Sum_last, le_IZR | apply Sum_empty, lt_IZR; lra]. Qed.

Lemma ax_reindexing_sum_shifted (m n : Z) (f : Z -> R) (shift : Z) :
  Sum m n f = 1 * Sum (m - shift) (n - shift) (fun j => f (1 * j + shift)%Z).
Proof.
  rewrite Rmult_1_l. unfold Sum. replace (n - shift - (m - shift))%Z with (n - m)%Z by ring.
  induction (Z.to_nat _) as [| count earlier]; cbn [sum_from]; [| rewrite earlier; do 2 f_equal]; ring.
Qed.

Lemma ax_reindexing_sum_reversed (m n : Z) (f : Z -> R) (shift : Z) :
  Sum m n f = Sum (shift - n) (shift - m) (fun j => f (shift - j)%Z).
Proof.
  induction n as [n empty | n filled earlier] using (range_ind m).
  - now rewrite !Sum_empty by lia.
  - rewrite (Sum_last m n), (Sum_first (shift - n)), earlier, Rplus_comm by lia. do 2 f_equal; ring.
Qed.

Lemma ax_exchange_sum_sum (m n low high : Z) (f : Z -> Z -> R) :
  Sum m n (fun i => Sum low high (fun j => f i j)) = Sum low high (fun j => Sum m n (fun i => f i j)).
Proof.
  unfold Sum at 1 4. induction (Z.to_nat _) as [| count earlier]; cbn [sum_from].
  - now rewrite Sum_zero.
  - now rewrite Sum_plus, earlier.
Qed.

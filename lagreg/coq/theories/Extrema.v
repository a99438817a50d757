(** The kernel's axioms on suprema and largest indices. *)

From Coq Require Import Classical ClassicalEpsilon Lia Lra.
From Lagreg Require Import Numbers.

Lemma bounded_above {A : Type} (f : A -> R) (p : A -> Prop) :
  (exists x, p x) /\ (exists u, forall x, p x -> f x <= u) -> HasSup f p.
Proof.
  intros [[x member] [u above]].
  destruct (completeness (fun y => exists x, p x /\ y = f x)) as [s least]; [| eauto | now exists s].
  exists u. intros y (z & inside & ->). auto.
Qed.

Lemma ax_supremum {A : Type} (f : A -> R) (p : A -> Prop) (member : A) (bound : R) :
  p member /\ (forall x, p x -> f x <= bound) ->
  HasSup f p /\ Sup f p <= bound /\ (forall x, p x -> f x <= Sup f p).
Proof.
  intros [inside above]. assert (has : HasSup f p) by (apply bounded_above; eauto).
  destruct (epsilon_spec (inhabits 0) _ has) as [upper least]. repeat split; [exact has | |].
  - apply least. intros y (x & holds & ->). auto.
  - intros x holds. apply upper. eauto.
Qed.

Lemma bounded_on_range (f : Z -> R) (m : Z) (count : nat) :
  exists u, forall j, (m <= j < m + Z.of_nat count)%Z -> f j <= u.
Proof.
  induction count as [| count [u above]]; [exists 0; lia |].
  exists (Rmax u (f (m + Z.of_nat count)%Z)). intros j inside. apply Rmax_Rle.
  destruct (Z.eq_dec j (m + Z.of_nat count)) as [-> |]; [right; lra | left; apply above; lia].
Qed.

Lemma ax_finitely_many_values (f : Z -> R) (p : Z -> Prop) (m : Z) (n : R) :
  p m /\ (forall j, p j -> IZR m <= IZR j <= n) -> HasSup f p.
Proof.
  intros [member few]. apply bounded_above. split; [eauto |].
  destruct (bounded_on_range f m (Z.to_nat (up n - m))) as [u above].
  exists u. intros j [low%le_IZR high]%few. apply above.
  assert (j < up n)%Z by (apply lt_IZR; pose proof (archimed n); lra). lia.
Qed.

Lemma largest_up_to_spec (p : Z -> Prop) (n : nat) :
  let i := largest_up_to n p in
  (0 <= i <= Z.of_nat n /\ (1 <= i -> p i) /\ forall k, i < k <= Z.of_nat n -> ~ p k)%Z.
Proof.
  induction n as [| n (range & holds & last)]; cbn [largest_up_to]; [repeat split; lia |].
  case_If; repeat split; auto; try lia.
  intros k later. destruct (Z.eq_dec k (Z.of_nat (S n))) as [-> |]; [assumption | apply last; lia].
Qed.

Lemma ax_largest (p : Z -> Prop) (n : Z) :
  0 <= IZR (Largest n p) <= Rmax (IZR n) 0 /\
  (1 <= IZR (Largest n p) -> p (Largest n p)) /\
  (forall k, IZR (Largest n p) < IZR k /\ IZR k <= IZR n -> ~ p k).
Proof.
  unfold Largest. destruct (largest_up_to_spec p (Z.to_nat n)) as (range & holds & last). repeat split.
  - now apply IZR_le.
  - apply Rmax_Rle. destruct (Z_le_gt_dec 0 n); [left | right]; apply IZR_le; lia.
  - auto using le_IZR.
  - intros k [low%lt_IZR high%le_IZR]. apply last. lia.
Qed.

Lemma ax_congruence_largest (n : Z) (p q : Z -> Prop) :
  (forall j, 1 <= IZR j <= IZR n -> p j = q j) -> IZR (Largest n p) = IZR (Largest n q).
Proof.
  intros agree. assert (alike : forall j, (1 <= j <= Z.of_nat (Z.to_nat n))%Z -> p j = q j).
  { intros j inside. apply agree. split; apply IZR_le; lia. }
  f_equal. unfold Largest. induction (Z.to_nat n) as [| i earlier]; [reflexivity |].
  cbn [largest_up_to]. rewrite earlier by (intros; apply alike; lia). now rewrite alike by lia.
Qed.

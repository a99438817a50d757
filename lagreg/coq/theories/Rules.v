(** The lemmas that a translated certificate is made of. It gives every argument, so nothing is inferred. *)

From Coq Require Export Classical.
From Coq Require Import FunctionalExtensionality Lia Lra PropExtensionality.
From Lagreg Require Export Numbers Arithmetic.
From Lagreg Require Import Elementary Sums.

(** * Unit propagation *)

Lemma not_not (p : Prop) : p -> ~ ~ p. Proof. tauto. Qed.
Lemma not_False : ~ False. Proof. tauto. Qed.
Lemma implying (p q : Prop) : (p -> q) -> ~ p \/ q. Proof. tauto. Qed.
Lemma nor_both (p q : Prop) : ~ p -> ~ q -> ~ (p \/ q). Proof. tauto. Qed.
Lemma nor_left (p q : Prop) : ~ (p \/ q) -> ~ p. Proof. tauto. Qed.
Lemma nor_right (p q : Prop) : ~ (p \/ q) -> ~ q. Proof. tauto. Qed.
Lemma or_left (p q : Prop) : p \/ q -> ~ q -> p. Proof. tauto. Qed.
Lemma or_right (p q : Prop) : p \/ q -> ~ p -> q. Proof. tauto. Qed.
Lemma nand_by_left (p q : Prop) : ~ p -> ~ (p /\ q). Proof. tauto. Qed.
Lemma nand_by_right (p q : Prop) : ~ q -> ~ (p /\ q). Proof. tauto. Qed.
Lemma nand_left (p q : Prop) : ~ (p /\ q) -> q -> ~ p. Proof. tauto. Qed.
Lemma nand_right (p q : Prop) : ~ (p /\ q) -> p -> ~ q. Proof. tauto. Qed.

(** * Sameness *)

Lemma cast (p q : Prop) : p = q -> p -> q.
Proof. now intros <-. Qed.

Lemma same_truth (p q : Prop) : (p -> q) -> (q -> p) -> p = q.
Proof. intros. now apply propositional_extensionality. Qed.

Lemma same_values (A B : Type) (f g : A -> B) : (forall x, f x = g x) -> f = g.
Proof. apply functional_extensionality. Qed.

Lemma same_If (p q r : Prop) : If p q r = ((~ p \/ q) /\ (p \/ r)).
Proof. apply same_truth; case_If; tauto. Qed.

Lemma same_iff (p q : Prop) : (p = q) = ((~ p \/ q) /\ (~ q \/ p)).
Proof. apply same_truth; [intros <- | intros; apply same_truth]; tauto. Qed.

Lemma same_eq_swapped (A : Type) (a b : A) : (a = b) = (b = a).
Proof. now apply same_truth. Qed.

Lemma same_le (a b c d : R) : b + c = d + a -> (a <= b) = (c <= d).
Proof. intros. apply same_truth; lra. Qed.

Lemma same_eq (a b c d : R) : b + c = d + a -> (a = b) = (c = d).
Proof. intros. apply same_truth; lra. Qed.

(** * An integer term, computed in [Z] and in [R] *)

Lemma whole_add m n x y : IZR m = x -> IZR n = y -> IZR (m + n) = x + y.
Proof. intros <- <-. apply plus_IZR. Qed.

Lemma whole_mul m n x y : IZR m = x -> IZR n = y -> IZR (m * n) = x * y.
Proof. intros <- <-. apply mult_IZR. Qed.

Lemma whole_abs m x : IZR m = x -> IZR (Z.abs m) = Rabs x.
Proof. intros <-. apply abs_IZR. Qed.

Lemma whole_min m n x y : IZR m = x -> IZR n = y -> IZR (Z.min m n) = Rmin x y.
Proof.
  intros <- <-. destruct (Z.min_spec m n) as [[? ->] | [? ->]];
    [rewrite Rmin_left | rewrite Rmin_right]; trivial; apply IZR_le; lia.
Qed.

Lemma whole_max m n x y : IZR m = x -> IZR n = y -> IZR (Z.max m n) = Rmax x y.
Proof.
  intros <- <-. destruct (Z.max_spec m n) as [[? ->] | [? ->]];
    [rewrite Rmax_right | rewrite Rmax_left]; trivial; apply IZR_le; lia.
Qed.

Lemma whole_monomial k m x : IZR m = x -> IZR (Zpower_nat m k) = x ^ k.
Proof. intros <-. now rewrite Zpower_nat_Z, pow_IZR. Qed.

Lemma whole_if p m n x y : IZR m = x -> IZR n = y -> IZR (If p m n) = If p x y.
Proof. intros <- <-. repeat case_If; tauto. Qed.

Lemma whole_sum m n (f : Z -> Z) (g : Z -> R) :
  (forall j, IZR (f j) = g j) -> IZR (floor (Sum m n g)) = Sum m n g.
Proof.
  intros whole. enough (exists total, Sum m n g = IZR total) as [total ->] by now rewrite floor_IZR.
  unfold Sum. induction (Z.to_nat _) as [| count [total earlier]]; [now exists 0%Z |].
  eexists. cbn [sum_from]. now rewrite earlier, <- whole, <- plus_IZR.
Qed.

(** * The usual notation, and what the kernel writes for it *)

Definition OverSigns (A : Type) : Type :=
  (Prop -> Prop -> Prop) -> (forall X : Type, (X -> Prop) -> Prop) -> (R -> R -> Prop) ->
  (R -> R -> R) -> (R -> R) -> (Z -> Z -> Z) -> A.

Definition with_usual_signs (A : Type) (term : OverSigns A) : A :=
  term (fun p q => p -> q) ex Rlt Rminus Ropp Z.sub.

Lemma usual_notation (A : Type) (term : OverSigns A) :
  with_usual_signs A term =
  term (fun p q => ~ p \/ q) (fun X p => ~ all (fun x => ~ p x)) (fun a b => ~ b <= a)
       (fun a b => a + -1 * b) (fun a => -1 * a) (fun m n => m + -1 * n)%Z.
Proof.
  unfold with_usual_signs.
  f_equal; repeat (apply functional_extensionality_dep; intro); try ring; apply same_truth; try tauto; try lra.
  - firstorder.
  - apply not_all_not_ex.
Qed.

Strategy expand [with_usual_signs].

(** * The kernel's axioms *)

(** Closes an axiom, as the kernel writes it, from the lemma that states it naturally. *)
Ltac by_axiom lemma :=
  solve
    [ exact lemma
    | generalize lemma; rewrite ?same_If; try tauto; intuition (auto using same_truth)
    | intro; apply lemma; intro; repeat (apply functional_extensionality; intro); auto ].

(** What the primitives on numbers mean. All else is the standard library's: [exp], [ln], [Rabs], [PI]. *)

From Coq Require Export Reals ZArith.
From Coq Require Import ClassicalEpsilon.
Open Scope R_scope.

(** A choice on any proposition. *)
Definition If (p : Prop) {A : Type} (a b : A) : A := if excluded_middle_informative p then a else b.

Definition floor (x : R) : Z := Int_part x.

(** A whole power of any number, or any power of a positive number; otherwise 0. *)
Definition power (x y : R) : R :=
  If (y = IZR (floor y)) (powerRZ x (floor y)) (If (0 < x) (Rpower x y) 0).

Fixpoint sum_from (m : Z) (count : nat) (f : Z -> R) : R :=
  match count with
  | O => 0
  | S fewer => sum_from m fewer f + f (m + Z.of_nat fewer)%Z
  end.

(** f m + ... + f n, which is 0 if n < m. *)
Definition Sum (m n : Z) (f : Z -> R) : R := sum_from m (Z.to_nat (n - m + 1)) f.

Fixpoint largest_up_to (n : nat) (p : Z -> Prop) : Z :=
  match n with
  | O => 0%Z
  | S lower => If (p (Z.of_nat n)) (Z.of_nat n) (largest_up_to lower p)
  end.

(** The largest of 1, ..., n at which p holds, or 0 if there is none. *)
Definition Largest (n : Z) (p : Z -> Prop) : Z := largest_up_to (Z.to_nat n) p.

Definition is_sup {A : Type} (f : A -> R) (p : A -> Prop) : R -> Prop :=
  is_lub (fun y => exists x, p x /\ y = f x).

Definition HasSup {A : Type} (f : A -> R) (p : A -> Prop) : Prop := exists s, is_sup f p s.

(** The least upper bound of f over the points where p holds. Nothing is known of it if there is none. *)
Definition Sup {A : Type} (f : A -> R) (p : A -> Prop) : R := epsilon (inhabits 0) (is_sup f p).

Lemma If_true (p : Prop) {A : Type} (a b : A) : p -> If p a b = a.
Proof. unfold If. now destruct excluded_middle_informative. Qed.

Lemma If_false (p : Prop) {A : Type} (a b : A) : ~ p -> If p a b = b.
Proof. unfold If. now destruct excluded_middle_informative. Qed.

Lemma If_cases (p : Prop) {A : Type} (a b : A) : p /\ If p a b = a \/ ~ p /\ If p a b = b.
Proof. unfold If. destruct excluded_middle_informative; auto. Qed.

(** Divides into cases on one [If] of the goal. *)
Ltac case_If :=
  match goal with
  | |- context [@If ?p ?A ?a ?b] => destruct (@If_cases p A a b) as [[? ->]|[? ->]]
  end.

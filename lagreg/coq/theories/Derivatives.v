(** What the primitives on derivatives mean. *)

From Coquelicot Require Import Hierarchy Continuity Derive.
From Lagreg Require Import Numbers.

Definition Derivative (f : R -> R) (a : R) : R := Derive f a.

(** f has derivatives of every order, at all points near a. *)
Definition Smooth (f : R -> R) (a : R) : Prop := locally a (fun x => forall n, ex_derive_n f n x).

Lemma Smooth_is_derive (f : R -> R) (a : R) : Smooth f a -> is_derive f a (Derivative f a).
Proof. intros every%locally_singleton. apply Derive_correct, (every 1%nat). Qed.

Lemma Smooth_continuous_Derivative (f : R -> R) (a : R) : Smooth f a -> continuous (Derivative f) a.
Proof. intros every%locally_singleton. apply (ex_derive_continuous (Derive f)), (every 2%nat). Qed.

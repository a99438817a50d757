(** What the primitives on derivatives mean. *)

From Coquelicot Require Import Hierarchy Derive.
From Lagreg Require Import Numbers.

Definition Derivative (f : R -> R) (a : R) : R := Derive f a.

(** f has derivatives of every order, at all points near a. *)
Definition Smooth (f : R -> R) (a : R) : Prop := locally a (fun x => forall n, ex_derive_n f n x).

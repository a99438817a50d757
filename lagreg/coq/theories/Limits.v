(** Sequences of reals, and classes of real functions that are closed under simple operations. *)

From Coq Require Export Lia Lra.
From Coq Require Import FunctionalExtensionality.
From Lagreg Require Export Numbers.

(** y, cut off at -c and c. *)
Definition clamp (c y : R) : R := Rmax (- c) (Rmin c y).

(** Linear arithmetic with [Rabs], [Rmin], [Rmax] and [If]. *)
Ltac by_cases :=
  unfold clamp, Rmax, Rmin, Rabs, If in *;
  repeat match goal with
  | |- context [if ?test then _ else _] => lazymatch test with context [if _ then _ else _] => fail | _ =>
      destruct test end
  | _ : context [if ?test then _ else _] |- _ =>
      lazymatch test with context [if _ then _ else _] => fail | _ => destruct test end
  end; try lra; try tauto.

Lemma cv_eventually (u : nat -> R) a : (exists N, forall n, (N <= n)%nat -> u n = a) -> Un_cv u a.
Proof. intros [N same] e small. exists N. intros n late. now rewrite same, R_dist_eq. Qed.

Lemma cv_const a : Un_cv (fun _ => a) a.
Proof. apply cv_eventually. now exists O. Qed.

Lemma cv_closer u a (v : nat -> R) b : Un_cv u a -> (forall n, Rabs (v n - b) <= Rabs (u n - a)) -> Un_cv v b.
Proof.
  intros cv closer e small. destruct (cv e small) as [N near]. exists N. intros n late.
  exact (Rle_lt_trans _ _ _ (closer n) (near n late)).
Qed.

Lemma cv_same u (v : nat -> R) a : Un_cv u a -> (forall n, v n = u n) -> Un_cv v a.
Proof. intros cv same. apply (cv_closer _ _ _ _ cv). intros n. rewrite same. lra. Qed.

Lemma cv_clamp c u a : Un_cv u a -> Un_cv (fun n => clamp c (u n)) (clamp c a).
Proof. intros cv. apply (cv_closer _ _ _ _ cv). intros n. by_cases. Qed.

Lemma cv_below u a c : Un_cv u a -> (forall n, u n <= c) -> a <= c.
Proof. intros cv below. exact (Rle_cv_lim below cv (cv_const c)). Qed.

Lemma eventually_above y : exists N, forall n, (N <= n)%nat -> y < INR n.
Proof.
  exists (Z.to_nat (up y)). intros n late. apply (Rlt_le_trans _ _ _ (proj1 (archimed y))).
  rewrite INR_IZR_INZ. apply IZR_le. lia.
Qed.

Lemma cv_unclamp y : Un_cv (fun n => clamp (INR n) y) y.
Proof.
  apply cv_eventually. destruct (eventually_above (Rabs y)) as [N above].
  exists N. intros n late%above. by_cases.
Qed.

Lemma cv_step y : Un_cv (fun n => Rmax 0 (Rmin 1 (INR n * y))) (If (0 < y) 1 0).
Proof.
  apply cv_eventually. destruct (eventually_above (/ y)) as [N above]. exists N. intros n late%above.
  pose proof (pos_INR n). case_If.
  - assert (/ y * y = 1) by (field; lra). assert (1 < INR n * y) by nra. by_cases.
  - assert (INR n * y <= 0) by nra. by_cases.
Qed.

Section Classes.
Context {X : Type}.
Implicit Types (C : (X -> R) -> Prop) (D : X -> Prop) (f g : X -> R).

Lemma same_function C f g : C f -> (forall x, g x = f x) -> C g.
Proof. now intros member ->%functional_extensionality. Qed.

(** A vector space of functions that has the constants, and absolute values. *)
Record Lattice C : Prop := {
  lattice_const c : C (fun _ => c);
  lattice_sum f c g : C f -> C g -> C (fun x => f x + c * g x);
  lattice_abs f : C f -> C (fun x => Rabs (f x))
}.

Section InLattice.
Context {C} (lattice : Lattice C).

Lemma lattice_scale c f : C f -> C (fun x => c * f x).
Proof.
  intros Cf. apply (same_function _ _ _ (lattice_sum _ lattice _ c _ (lattice_const _ lattice 0) Cf)).
  intros. ring.
Qed.

Lemma lattice_plus f g : C f -> C g -> C (fun x => f x + g x).
Proof. intros Cf Cg. apply (same_function _ _ _ (lattice_sum _ lattice _ 1 _ Cf Cg)). intros. ring. Qed.

Lemma lattice_opp f : C f -> C (fun x => - f x).
Proof. intros Cf. apply (same_function _ _ _ (lattice_scale (-1) _ Cf)). intros. ring. Qed.

Lemma lattice_minus f g : C f -> C g -> C (fun x => f x - g x).
Proof. intros. now apply lattice_plus, lattice_opp. Qed.

Lemma lattice_max f g : C f -> C g -> C (fun x => Rmax (f x) (g x)).
Proof.
  intros Cf Cg. apply (same_function _ (fun x => / 2 * (f x + g x + Rabs (f x - g x)))); [| intros; by_cases].
  apply lattice_scale, lattice_plus; [now apply lattice_plus | now apply lattice_abs, lattice_minus].
Qed.

Lemma lattice_min f g : C f -> C g -> C (fun x => Rmin (f x) (g x)).
Proof.
  intros Cf Cg. apply (same_function _ (fun x => - Rmax (- f x) (- g x))); [| intros; by_cases].
  now apply lattice_opp, lattice_max; apply lattice_opp.
Qed.

Lemma lattice_clamp g f : C g -> C f -> C (fun x => clamp (g x) (f x)).
Proof. intros. apply lattice_max; [now apply lattice_opp | now apply lattice_min]. Qed.
End InLattice.

(** What comes from C by taking limits at each point of D, again and again. *)
Inductive Limits D C : (X -> R) -> Prop :=
| limits_member f : C f -> Limits D C f
| limits_limit (fs : nat -> X -> R) f :
    (forall n, Limits D C (fs n)) -> (forall x, D x -> Un_cv (fun n => fs n x) (f x)) -> Limits D C f.

Lemma limits_same D C f g : Limits D C f -> (forall x, D x -> g x = f x) -> Limits D C g.
Proof. intros Lf same. apply (limits_limit _ _ (fun _ => f)); [easy |]. intros x ->%same. apply cv_const. Qed.

Lemma limits_lattice D C : Lattice C -> Lattice (Limits D C).
Proof.
  intros lattice. split.
  - intros c. now apply limits_member, lattice_const.
  - intros f c g Lf Lg. induction Lf as [f Cf | fs f _ each cv].
    + induction Lg as [g Cg | gs g _ each cv]; [now apply limits_member, lattice_sum |].
      apply (limits_limit _ _ _ _ each). auto using CV_plus, CV_mult, cv_const.
    + apply (limits_limit _ _ _ _ each). auto using CV_plus, cv_const.
  - induction 1 as [f Cf | fs f _ each cv]; [now apply limits_member, lattice_abs |].
    apply (limits_limit _ _ _ _ each). auto using cv_cvabs.
Qed.

Definition Bounded D f : Prop := exists c, forall x, D x -> Rabs (f x) <= c.

Lemma bounded_lattice D : Lattice (Bounded D).
Proof.
  split.
  - intros c. exists (Rabs c). intros. lra.
  - intros f c g [a fa] [b gb]. exists (a + Rabs c * b). intros x Dx.
    eapply Rle_trans; [apply Rabs_triang |]. rewrite Rabs_mult.
    specialize (fa x Dx). specialize (gb x Dx). pose proof (Rabs_pos c). nra.
  - intros f [a fa]. exists a. intros. rewrite Rabs_Rabsolu. auto.
Qed.
End Classes.

Lemma limits_along {X Y} (D : X -> Prop) C (D' : Y -> Prop) C' (u : Y -> X) f :
  Limits D C f -> (forall y, D' y -> D (u y)) -> (forall g, C g -> Limits D' C' (fun y => g (u y))) ->
  Limits D' C' (fun y => f (u y)).
Proof.
  intros Lf inside base. induction Lf as [| fs f _ each cv]; [auto |]. apply (limits_limit _ _ _ _ each).
  auto.
Qed.

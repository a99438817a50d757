(** Classes of functions that are closed under sums and continuous operations, and so under most of what
    terms are made of: the measurable, the bounded, the continuous, and those with finitely many values. *)

From Coq Require Import List.
From Lagreg Require Import Sums.
From Lagreg Require Export Compactness FiniteLaws.

Record Algebra {X : Type} (C : (X -> R) -> Prop) : Prop := {
  algebra_const c : C (fun _ => c);
  algebra_plus f g : C f -> C g -> C (fun x => f x + g x);
  algebra_compose (op : R -> R) f : continuity op -> C f -> C (fun x => op (f x))
}.

Section InAlgebra.
Context {X : Type} {C : (X -> R) -> Prop} (algebra : Algebra C).
Implicit Types f g : X -> R.

Lemma algebra_lattice : Lattice C.
Proof.
  split; intros; [apply algebra | apply algebra; [easy |] |
    now apply (algebra_compose _ algebra Rabs _ Rcontinuity_abs)].
  apply (algebra_compose _ algebra (fun y => c * y)); [reg | easy].
Qed.

Lemma algebra_pow n f : C f -> C (fun x => f x ^ n).
Proof. apply (algebra_compose _ algebra (fun y => y ^ n)). reg. Qed.

Lemma algebra_mult f g : C f -> C g -> C (fun x => f x * g x).
Proof.
  intros Cf Cg.
  apply (same_function _ (fun x => / 4 * ((f x + g x) ^ 2 - (f x - g x) ^ 2))); [| intros; field].
  apply (lattice_scale algebra_lattice), (lattice_minus algebra_lattice); apply algebra_pow;
    [now apply algebra | now apply (lattice_minus algebra_lattice)].
Qed.

Lemma algebra_If (p : Prop) f g : (p -> C f) -> (~ p -> C g) -> C (fun x => If p (f x) (g x)).
Proof. unfold If. destruct ClassicalEpsilon.excluded_middle_informative; auto. Qed.

Lemma algebra_Sum m n (f : X -> Z -> R) :
  (forall j, IZR m <= IZR j <= IZR n -> C (fun x => f x j)) -> C (fun x => Sum m n (f x)).
Proof.
  setoid_rewrite between_IZR. induction n as [n empty | n filled earlier] using (range_ind m); intros each.
  - apply (same_function _ _ _ (algebra_const _ algebra 0)). intros. now apply Sum_empty.
  - apply (same_function _ (fun x => Sum m (n - 1) (f x) + f x n)); [| intros; now apply Sum_last].
    apply algebra; [apply earlier; intros |]; apply each; lia.
Qed.

Lemma algebra_finite {Y} (M : Law Y) (f : X -> Y -> R) :
  Finite M -> (forall y, Support M y -> C (fun x => f x y)) -> C (fun x => Mean M (f x)).
Proof.
  intros (outcomes & inside & formula)%finite_weighted each.
  apply (same_function _ (fun x => weighted outcomes (f x))); [clear formula | intros; apply formula].
  induction inside; cbn; [apply algebra | apply algebra; [apply (lattice_scale algebra_lattice) |]; auto].
Qed.

Lemma algebra_coin chance (f : X -> R -> R) :
  C chance -> (forall y, C (fun x => f x y)) -> C (fun x => Mean (Bernoulli (chance x)) (f x)).
Proof.
  intros ? each. pose proof algebra_lattice as lattice. cbn.
  assert (C (fun x => Rmin 1 (Rmax 0 (chance x))))
    by (apply (lattice_min lattice), (lattice_max lattice); easy || apply algebra).
  apply algebra; apply algebra_mult; auto. apply (lattice_minus lattice); [apply algebra | easy].
Qed.

Lemma algebra_coins n (chance : X -> Z -> R) (f : X -> (Z -> R) -> R) :
  (forall j, 1 <= IZR j <= IZR n -> C (fun x => chance x j)) -> (forall y, C (fun x => f x y)) ->
  C (fun x => Mean (Product n (fun j => Bernoulli (chance x j))) (f x)).
Proof.
  setoid_rewrite between_IZR. revert f.
  induction n as [n empty | n filled earlier] using (range_ind 1); intros f chances each.
  - apply (same_function _ _ _ (each (fun _ => 0))). intros. now rewrite product_none.
  - eapply same_function; [| intros; rewrite product_last, extended_mean by easy; reflexivity].
    apply earlier; [intros; apply chances; lia | intros y]. apply algebra_coin; [apply chances; lia | auto].
Qed.
End InAlgebra.

Lemma measurable_algebra {X} (L : Law X) : Algebra (Measurable L).
Proof.
  split; [apply measurable_const | apply (lattice_plus (measurables L)) |]. intros op f ? ?%measurable_levels.
  apply (measurable_inside L f (fun y _ => op y)); auto using measurable_const.
Qed.

Lemma tends_line x op : continuity_pt op x -> Tends (Near x) x op.
Proof. exact (tends_compose _ _ op _ (tends_itself x)). Qed.

Lemma bounded_algebra {X} (D : X -> Prop) : Algebra (Bounded D).
Proof.
  split; [apply bounded_lattice | apply (lattice_plus (bounded_lattice D)) |].
  intros op f continuous [c below].
  destruct (compact_bounded (fun y => - Rabs c <= y <= Rabs c) op) as [d bound];
    [apply compact_interval; by_cases | auto using tends_line |].
  exists d. intros x ?%below. apply bound. by_cases.
Qed.

Lemma tends_algebra {I} F `{Filter I F} o : Algebra (Tends F o).
Proof.
  split; [intros c e ?; apply filter_always; by_cases; intros; lra | | intros; now apply (tends_compose F)].
  intros f g Tf Tg e ?. apply (filter_both _ _ _ (Tf (e / 2) ltac:(lra)) (Tg (e / 2) ltac:(lra))). intros.
  by_cases.
Qed.

Definition FewValued {X} (f : X -> R) : Prop := exists values, forall x, In (f x) values.

Lemma few_compose {X} (op : R -> R) (f : X -> R) : FewValued f -> FewValued (fun x => op (f x)).
Proof. intros [values inside]. exists (map op values). auto using in_map. Qed.

Lemma few_If {X} (A : X -> Prop) f g :
  FewValued f -> FewValued g -> FewValued (fun x => If (A x) (f x) (g x)).
Proof. intros [l ?] [m ?]. exists (l ++ m). intros x. apply in_or_app. case_If; auto. Qed.

Lemma few_algebra X : Algebra (@FewValued X).
Proof.
  split; [intros c; exists (c :: nil); now left | | auto using few_compose].
  intros f g [l ?] [m ?]. exists (flat_map (fun y => map (Rplus y) m) l). intros x. apply in_flat_map.
  eauto using in_map.
Qed.

Lemma few_bounded {X} (D : X -> Prop) f : FewValued f -> Bounded D f.
Proof.
  intros [values inside]. exists (fold_right (fun y => Rmax (Rabs y)) 0 values). intros x _.
  specialize (inside x).
  induction values as [| y others earlier]; [easy |]. cbn.
  destruct inside as [-> | ?%earlier]; eauto using Rmax_l, Rmax_r, Rle_trans.
Qed.

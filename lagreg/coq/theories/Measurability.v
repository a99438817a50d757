(** The measurable functions of a law are closed under choices and under continuous operations. *)

From Coq Require Import Classical FunctionalExtensionality.
From Lagreg Require Export Means.

(** The largest multiple of 1 / (n + 1) that is at most y. *)
Definition grid (n : nat) (y : R) : R := IZR (floor (INR (S n) * y)) / INR (S n).

Lemma floor_spec y k : floor y = k <-> IZR k <= y /\ ~ IZR k + 1 <= y.
Proof.
  destruct (base_Int_part y). fold (floor y) in *. split; [intros <-; lra | intros [? ?]].
  assert (floor y < k + 1 /\ k < floor y + 1)%Z; [split; apply lt_IZR; rewrite plus_IZR; lra | lia].
Qed.

Lemma cv_grid y : Un_cv (fun n => grid n y) y.
Proof.
  intros e small. destruct (eventually_above (/ e)) as [N above]. exists N. intros n late.
  assert (large : / e < INR (S n)) by (apply above; lia). pose proof (Rinv_0_lt_compat e small).
  destruct (proj1 (floor_spec (INR (S n) * y) _) eq_refl).
  assert (grid n y * INR (S n) = IZR (floor (INR (S n) * y))) by (unfold grid; field; lra).
  assert (/ e * e = 1) by (field; lra). assert (1 < INR (S n) * e) by nra. apply Rabs_def1; nra.
Qed.

(** A list of integers that holds any given one in the end. *)
Fixpoint window (n : nat) : list Z :=
  match n with O => nil | S m => Z.of_nat m :: (- Z.of_nat m)%Z :: window m end.

Lemma in_window k : exists N, forall n, (N <= n)%nat -> List.In k (window n).
Proof.
  exists (S (Z.abs_nat k)). induction 1; cbn; [| tauto].
  enough (Z.of_nat (Z.abs_nat k) = k \/ - Z.of_nat (Z.abs_nat k) = k)%Z; [tauto | lia].
Qed.

Section Events.
Context {X : Type} (L : Law X).
Implicit Types (f g : X -> R) (A B : X -> Prop).

Definition Event A : Prop := Measurable L (fun x => If (A x) 1 0).

Let lattice := measurables L.

Lemma event_same A B : Event A -> (forall x, B x <-> A x) -> Event B.
Proof. intros EA same. apply (same_function _ _ _ EA). intros x. specialize (same x). by_cases. Qed.

Lemma event_const (p : Prop) : Event (fun _ => p).
Proof. exact (measurable_const L (If p 1 0)). Qed.

Lemma event_not A : Event A -> Event (fun x => ~ A x).
Proof.
  intros EA. apply (same_function _ _ _ (lattice_minus lattice _ _ (measurable_const L 1) EA)). intros.
  by_cases.
Qed.

Lemma event_and A B : Event A -> Event B -> Event (fun x => A x /\ B x).
Proof. intros EA EB. apply (same_function _ _ _ (lattice_min lattice _ _ EA EB)). intros. by_cases. Qed.

Lemma event_or A B : Event A -> Event B -> Event (fun x => A x \/ B x).
Proof. intros EA EB. apply (same_function _ _ _ (lattice_max lattice _ _ EA EB)). intros. by_cases. Qed.

Lemma event_lt f g : Measurable L f -> Measurable L g -> Event (fun x => f x < g x).
Proof.
  intros Mf Mg. apply (event_same (fun x => 0 < g x - f x)); [| intros; lra].
  eapply limits_limit; [intros n | intros x _; apply cv_step].
  apply (lattice_max lattice), (lattice_min lattice), (lattice_scale lattice), (lattice_minus lattice);
    auto using measurable_const.
Qed.

Lemma event_le f g : Measurable L f -> Measurable L g -> Event (fun x => f x <= g x).
Proof. intros Mf Mg. apply (event_same _ _ (event_not _ (event_lt _ _ Mg Mf))). intros. lra. Qed.

Lemma event_eq f g : Measurable L f -> Measurable L g -> Event (fun x => f x = g x).
Proof.
  intros Mf Mg. apply (event_same _ _ (event_and _ _ (event_le _ _ Mf Mg) (event_le _ _ Mg Mf))). intros. lra.
Qed.

Lemma measurable_If A f g :
  Event A -> Measurable L f -> Measurable L g -> Measurable L (fun x => If (A x) (f x) (g x)).
Proof.
  intros EA Mf Mg. apply (limits_limit _ _ (fun n x => g x + clamp (INR n * If (A x) 1 0) (f x - g x))).
  - intros n. apply (lattice_plus lattice), (lattice_clamp lattice), (lattice_minus lattice); auto.
    now apply (lattice_scale lattice).
  - intros x _. apply cv_eventually. destruct (eventually_above (Rabs (f x - g x))) as [N above].
    exists N. intros n late%above. by_cases.
Qed.

Lemma measurable_glued (N : X -> Z) (h : Z -> X -> R) :
  (forall k, Event (fun x => N x = k)) -> (forall k, Measurable L (h k)) -> Measurable L (fun x => h (N x) x).
Proof.
  intros EN Mh. apply (limits_limit _ _ (fun n x => If (List.In (N x) (window n)) (h (N x) x) 0)).
  - intros n. induction (window n) as [| k others earlier].
    + apply (same_function _ _ _ (measurable_const L 0)). intros. now apply If_false.
    + apply (same_function _ _ _ (measurable_If _ _ _ (EN k) (Mh k) earlier)). intros x. cbn.
      repeat case_If; intuition congruence.
  - intros x _. apply cv_eventually. destruct (in_window (N x)) as [M inside]. exists M. auto using If_true.
Qed.

Definition HasLevels f : Prop := forall a, Event (fun x => a <= f x).

Lemma measurable_levels f : Measurable L f -> HasLevels f.
Proof. intros Mf a. apply event_le; auto using measurable_const. Qed.

Lemma measurable_on_grid n f (h : R -> X -> R) :
  HasLevels f -> (forall y, Measurable L (h y)) -> Measurable L (fun x => h (grid n (f x)) x).
Proof.
  intros levels Mh. apply (measurable_glued _ (fun k => h (IZR k / INR (S n)))); [intros k | auto].
  apply (event_same _ _ (event_and _ _ (levels (IZR k / INR (S n)))
    (event_not _ (levels ((IZR k + 1) / INR (S n)))))).
  intros x. rewrite floor_spec. assert (0 < INR (S n)) by (apply lt_0_INR; lia).
  assert (scaled : forall a, a <= INR (S n) * f x <-> a / INR (S n) <= f x).
  { intros a. assert (a / INR (S n) * INR (S n) = a) by (field; lra). split; nra. }
  now rewrite !scaled.
Qed.

(** A function that is continuous in one argument and measurable in the other. *)
Lemma measurable_inside f (h : R -> X -> R) :
  HasLevels f -> (forall y, Measurable L (h y)) -> (forall x, continuity_pt (fun y => h y x) (f x)) ->
  Measurable L (fun x => h (f x) x).
Proof.
  intros levels Mh continuous. apply (limits_limit _ _ (fun n x => h (grid n (f x)) x)).
  - intros n. now apply measurable_on_grid.
  - intros x _. exact (continuity_seq _ _ _ (continuous x) (cv_grid _)).
Qed.

Lemma levels_measurable f : HasLevels f -> Measurable L f.
Proof.
  intros levels. apply (measurable_inside f (fun y _ => y) levels (measurable_const L)). intros. reg.
Qed.

Lemma measurable_mult f g : Measurable L f -> Measurable L g -> Measurable L (fun x => f x * g x).
Proof.
  intros Mf%measurable_levels Mg. apply (measurable_inside f (fun y x => y * g x) Mf); intros; [| reg].
  now apply (lattice_scale lattice).
Qed.

(** An operation that is continuous on an event, and constant outside it. *)
Lemma measurable_piece (op : R -> R) (P : R -> Prop) c f :
  Measurable L f -> Event (fun x => P (f x)) -> (forall y, P y -> continuity_pt op y) ->
  (forall y, ~ P y -> op y = c) ->
  Measurable L (fun x => op (f x)).
Proof.
  intros Mf%measurable_levels EP continuous outside.
  apply (same_function _ (fun x => If (P (f x)) (op (f x)) c)); [| intros; case_If; auto].
  apply (measurable_inside f (fun y x => If (P (f x)) (op y) c) Mf).
  - intros y. apply measurable_If; auto using measurable_const.
  - intros x. unfold If. destruct ClassicalEpsilon.excluded_middle_informative; [now apply continuous | reg].
Qed.

Lemma measurable_inverse f : Measurable L f -> Measurable L (fun x => / f x).
Proof.
  intros Mf. apply (measurable_piece Rinv (fun y => y <> 0) 0 f Mf).
  - apply event_not, event_eq; auto using measurable_const.
  - intros y ?. apply (continuity_pt_inv (fun y => y)); [reg | easy].
  - intros y ->%NNPP. apply Rinv_0.
Qed.

Lemma measurable_ln f : Measurable L f -> Measurable L (fun x => ln (f x)).
Proof.
  intros Mf. apply (measurable_piece ln (fun y => 0 < y) 0 f Mf).
  - apply event_lt; auto using measurable_const.
  - intros y ?. apply derivable_continuous_pt. exists (/ y). now apply derivable_pt_lim_ln.
  - intros y ?. unfold ln. now destruct Rlt_dec.
Qed.

(** A function of a sequence, which is continuous for convergence at each index. *)
Lemma measurable_of_sequence (G : (Z -> R) -> R) (u : X -> Z -> R) :
  (forall vs v, (forall j, Un_cv (fun n => vs n j) (v j)) -> Un_cv (fun n => G (vs n)) (G v)) ->
  (forall j, Measurable L (fun x => u x j)) -> Measurable L (fun x => G (u x)).
Proof.
  intros continuous Mu.
  apply (limits_limit _ _ (fun n x => G (fun j => If (List.In j (window n)) (grid n (u x j)) 0))).
  - intros n. clear continuous. revert G. induction (window n) as [| k others earlier]; intros G.
    + apply (same_function _ _ _ (measurable_const L (G (fun _ => 0)))). intros. f_equal.
      extensionality j. now apply If_false.
    + eapply same_function.
      * apply (measurable_on_grid n _ _ (measurable_levels _ (Mu k))
          (fun y => earlier (fun v => G (fun j => If (k = j) y (v j))))).
      * intros x. cbn. f_equal. extensionality j. repeat case_If; intuition congruence.
  - intros x _. apply continuous. intros j e small.
    destruct (in_window j) as [M inside], (cv_grid (u x j) e small) as [N near].
    exists (M + N)%nat. intros n late. rewrite If_true by (apply inside; lia). apply near. lia.
Qed.
End Events.

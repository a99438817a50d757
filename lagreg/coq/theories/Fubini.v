(** Fubini's theorem for bounded functions, and the tactic for the kernel's schema [fubini]. *)

From Lagreg Require Export Regularity.

Section Fubini.
Context {X Y : Type} (L : Law X) (M : Law Y).

Definition Exchangeable (f : X * Y -> R) : Prop :=
  (forall y, Support M y -> Integrable L (fun x => f (x, y))) /\
  Integrable M (fun y => Mean L (fun x => f (x, y))) /\
  Mean (Pair L M) f = Mean M (fun y => Mean L (fun x => f (x, y))).

Lemma chosen_integrable f : Chosen L M f -> Integrable (Pair L M) f.
Proof.
  pose proof (integrables (Pair L M)) as lattice. induction 1 as [h Ih | A f g EA _ If _ Ig].
  - split; [now apply limits_member, chosen_one | split; [easy | cbn; apply integrable_const]].
  - apply (integrable_dominated _ _ (fun p => Rabs (f p) + Rabs (g p))).
    + apply measurable_If; [exact (measurable_fst L M _ EA) | now apply limits_member ..].
    + apply (lattice_plus lattice); now apply lattice.
    + intros. by_cases.
Qed.

Lemma chosen_exchangeable f B : Chosen L M f -> Event L B -> Exchangeable (fun p => If (B (fst p)) (f p) 0).
Proof.
  assert (pieces : forall f B, Chosen L M f -> Event L B ->
    Integrable (Pair L M) (fun p => If (B (fst p)) (f p) 0)).
  { intros. apply chosen_integrable, chosen_If; [easy .. | apply chosen_generates]. }
  intros Cf. revert B. induction Cf as [h Ih | A f g EA Cf one Cg other]; intros B EB.
  - assert (IB : Integrable L (fun x => If (B x) 1 0))
      by (apply integrable_bounded; [easy | exists 1; intros; by_cases]).
    assert (inner : forall y, Mean L (fun x => If (B x) (h y) 0) = Mean L (fun x => If (B x) 1 0) * h y).
    { intros. rewrite Rmult_comm, <- mean_scale. apply mean_same. intros. by_cases. }
    split; [| split]; cbn.
    + intros y _. apply (integrable_same _ _ _ (lattice_scale (integrables L) (h y) _ IB)). intros. by_cases.
    + eapply integrable_same; [apply (lattice_scale (integrables M)), Ih | intros; apply inner].
    + rewrite (mean_same M _ _ (fun y _ => inner y)), mean_scale, Rmult_comm, <- mean_scale.
      apply mean_same. intros. by_cases; rewrite ?mean_const; change (fun y => h y) with h; lra.
  - pose proof (event_and _ _ _ EB EA) as inside.
    pose proof (event_and _ _ _ EB (event_not _ _ EA)) as outside.
    destruct (one _ inside) as (Sf & Tf & Ef), (other _ outside) as (Sg & Tg & Eg).
    apply (same_function _ (fun p => If (B (fst p) /\ A (fst p)) (f p) 0 + If (B (fst p) /\
      ~ A (fst p)) (g p) 0));
      [| intros; by_cases].
    split; [intros; apply (lattice_plus (integrables L)); auto | split].
    + apply (integrable_same _ _ _ (lattice_plus (integrables M) _ _ Tf Tg)). intros. apply mean_plus; auto.
    + rewrite (mean_plus _ _ _ (pieces _ _ Cf inside) (pieces _ _ Cg outside)), Ef, Eg, <- mean_plus by easy.
      apply mean_same. intros. symmetry. apply mean_plus; auto.
Qed.

Lemma clamp_exchangeable n f : Measurable (Pair L M) f -> Exchangeable (fun p => clamp (INR n) (f p)).
Proof.
  assert (small : forall y, Rabs (clamp (INR n) y) <= INR n) by (intros; pose proof (pos_INR n); by_cases).
  intros generated%pair_generated. induction generated as [f Cf | fs f generated each cv].
  - destruct (chosen_generates L M) as [lattice _].
    apply (same_function _ _ _ (chosen_exchangeable _ _
      (lattice_clamp lattice _ _ (lattice_const _ lattice (INR n)) Cf)
      (event_const L True))). intros. now rewrite If_true.
  - pose proof (fun y Sy => mean_limit L _ _ _ (fun k => proj1 (each k) y Sy) (integrable_const L _)
      (fun _ _ _ => small _)
      (fun x Sx => cv_clamp _ _ _ (cv (x, y) (proj2 (pair_support L M (x, y)) (conj Sx Sy))))) as inner.
    destruct (mean_limit M _ _ _ (fun k => proj1 (proj2 (each k))) (integrable_const M (INR n))
      (fun _ _ _ => mean_within _ _ _ (fun _ _ => small _)) (fun y Sy => proj2 (inner y Sy))) as [? outer].
    split; [apply inner | split; [easy |]].
    eapply UL_sequence; [| apply (cv_same _ _ _ outer); intros k; apply each].
    apply (mean_limit (Pair L M) _ _ (fun _ => INR n)); auto using integrable_const, cv_clamp.
    intros k. apply integrable_clamp, (limits_along _ _ _ _ (fun p => p) _ (generated k)); [easy |].
    intros. now apply limits_member, chosen_integrable.
Qed.

Theorem fubini (f : X -> Y -> R) :
  Measurable (Pair L M) (fun p => f (fst p) (snd p)) ->
  Bounded (Support (Pair L M)) (fun p => f (fst p) (snd p)) ->
  Mean L (fun x => Mean M (f x)) = Mean M (fun y => Mean L (fun x => f x y)).
Proof.
  intros Mf [c below]. destruct (eventually_above c) as [n above]. specialize (above n (le_n n)).
  assert (same : forall x y, Support L x -> Support M y -> clamp (INR n) (f x y) = f x y).
  { intros x y Sx Sy. specialize (below (x, y) (proj2 (pair_support L M (x, y)) (conj Sx Sy))). cbn in below.
  by_cases. }
  destruct (clamp_exchangeable n _ Mf) as (_ & _ & exchanged). cbn in exchanged.
  etransitivity; [| etransitivity; [exact exchanged |]]; do 2 (apply mean_same; intros ? ?); now rewrite same.
Qed.
End Fubini.

Lemma mean_of_scaled {X Y} (L : Law X) (M : Law Y) c (f : X -> Y -> R) :
  Mean L (fun x => c * Mean M (f x)) = c * Mean L (fun x => Mean M (f x)).
Proof. apply mean_scale. Qed.

(** An integral over no interval is 0 on both sides. Otherwise the interval is the support. *)
Ltac by_fubini :=
  with_hypothesis; unfold Integral; rewrite ?mean_of_scaled;
  repeat match goal with
  | |- context [Rmax (?b - ?a) 0] =>
      destruct (Rlt_dec a b); [rewrite (Rmax_left (b - a)) by lra | rewrite (Rmax_right (b - a)) by lra; ring]
  end;
  lazymatch goal with
  | |- ?total = _ =>
      lazymatch total with context [Mean ?L (fun x => Mean ?M (@?f x))] =>
        rewrite (fubini L M f); [cbv beta; ring | any_point L; any_point M; take_apart ..]
      end
  end.

(** Laws made from laws: the image under a map, and a draw that depends on an earlier one. *)

From Lagreg Require Export Measurability.

Section Image.
Context {X Y : Type} (u : X -> Y) (L : Law X).

Lemma image_is_law :
  IsLaw (fun y => exists x, Support L x /\ y = u x)
    (fun f => Integrable L (fun x => f (u x))) (fun f => Mean L (fun x => f (u x))).
Proof.
  split; intros.
  - split; intros; now apply (integrables L).
  - apply mean_same. eauto.
  - apply mean_scale.
  - now apply mean_plus.
  - apply mean_above. eauto.
  - apply mean_positive. eauto.
  - apply (mean_limit L (fun n x => fs n (u x)) _ (fun x => g (u x))); eauto.
Qed.

(** The law of u x, where x is drawn from L. *)
Definition Image : Law Y := Build_Law _ _ _ _ image_is_law.
End Image.

Section Mixture.
Context {X Y : Type} (L : Law X) (K : X -> Law Y) (C : (Y -> R) -> Prop).
Implicit Types f g : Y -> R.

Definition CanBeMixed f : Prop :=
  (forall x, Support L x -> Integrable (K x) f) /\ Measurable L (fun x => Mean (K x) f).

(** C generates the measurable functions of the mixture. *)
Definition Generates : Prop := Lattice C /\ forall f, C f -> CanBeMixed f.

Definition mixed_support (y : Y) : Prop := exists x, Support L x /\ Support (K x) y.

(** It is measurable, and the iterated mean of its absolute value exists, with each inner mean. *)
Definition mixed_integrable f : Prop :=
  Limits mixed_support C f /\ (forall x, Support L x -> Integrable (K x) f) /\
  Integrable L (fun x => Mean (K x) (fun y => Rabs (f y))).

Section Facts.
Context (generates : Generates).
Let lattice := limits_lattice mixed_support C (proj1 generates).

Lemma section_measurable f x : Limits mixed_support C f -> Support L x -> Measurable (K x) f.
Proof.
  intros Lf Sx. apply (limits_along _ _ _ _ (fun y => y) _ Lf); [now exists x |].
  intros g Cg. now apply limits_member, generates.
Qed.

Lemma inner_mean_measurable f :
  Limits mixed_support C f -> (forall x, Support L x -> Integrable (K x) f) ->
  Measurable L (fun x => Mean (K x) f).
Proof.
  intros Lf sections. apply (limits_limit _ _ (fun n x => Mean (K x) (fun y => clamp (INR n) (f y))));
    [intros n; clear sections | auto using mean_unclamp].
  induction Lf as [f Cf | fs f Lfs each cv].
  - apply generates, (lattice_clamp (proj1 generates)); [apply generates | exact Cf].
  - apply (limits_limit _ _ _ _ each). intros x Sx. apply (mean_limit _ _ _ (fun _ => INR n)).
    + intros. now apply integrable_clamp, section_measurable.
    + apply integrable_const.
    + intros. pose proof (pos_INR n). by_cases.
    + intros y Sy. apply cv_clamp, cv. now exists x.
Qed.

Lemma mixed_dominated f h :
  Limits mixed_support C f -> (forall x, Support L x -> Integrable (K x) f) -> Integrable L h ->
  (forall x, Support L x -> Mean (K x) (fun y => Rabs (f y)) <= h x) -> mixed_integrable f.
Proof.
  intros Lf sections Ih below. repeat split; auto. apply (integrable_dominated _ _ h); auto.
  - apply inner_mean_measurable; [now apply lattice | intros; apply integrables; auto].
  - intros x Sx. rewrite Rabs_pos_eq; auto using mean_above, Rabs_pos.
Qed.

Lemma inner_mean_integrable f : mixed_integrable f -> Integrable L (fun x => Mean (K x) f).
Proof.
  intros (Lf & sections & total).
  eapply integrable_dominated; [now apply inner_mean_measurable | exact total |].
  intros x Sx. apply mean_abs_le; auto using Rle_refl. apply integrables. auto.
Qed.

Lemma mixed_lattice : Lattice mixed_integrable.
Proof.
  split.
  - intros c. apply (mixed_dominated _ (fun _ => Rabs c)); auto using integrable_const; [apply lattice |].
    intros. rewrite mean_const. lra.
  - intros f c g (Lf & If & Tf) (Lg & Ig & Tg).
    eapply mixed_dominated; [now apply lattice | intros; apply integrables; auto | |].
    + exact (lattice_sum _ (integrables L) _ (Rabs c) _ Tf Tg).
    + intros x Sx. destruct (integrables (K x)) as [_ sum abs]. cbn. rewrite <- mean_sum by auto.
      apply mean_le; auto. intros. rewrite <- Rabs_mult. apply Rabs_triang.
  - intros f (Lf & If & Tf).
    eapply mixed_dominated; [now apply lattice | intros; apply integrables; auto | exact Tf |].
    intros. right. apply mean_same. intros. apply Rabs_Rabsolu.
Qed.

Lemma mixture_is_law : IsLaw mixed_support mixed_integrable (fun f => Mean L (fun x => Mean (K x) f)).
Proof.
  assert (inside : forall x y, Support L x -> Support (K x) y -> mixed_support y)
    by (intros x y; now exists x).
  split.
  - exact mixed_lattice.
  - intros. apply mean_same. intros. apply mean_same. eauto.
  - intros. rewrite <- mean_scale. apply mean_same. intros. apply mean_scale.
  - intros f g If Ig. rewrite <- mean_plus by now apply inner_mean_integrable.
    apply mean_same. intros. apply mean_plus; [now apply If | now apply Ig].
  - intros. apply mean_above. intros. apply mean_above. eauto.
  - intros. apply mean_positive. intros. apply mean_positive. eauto.
  - intros fs f g Ifs Ig below cv. pose proof (inner_mean_integrable _ Ig) as Tg. destruct Ig as (_ & Ig & _).
    assert (each : forall x, Support L x -> Integrable (K x) f /\
      Un_cv (fun n => Mean (K x) (fs n)) (Mean (K x) f)).
    { intros x Sx. apply (mean_limit _ _ _ g); eauto. intros. now apply Ifs. }
    split.
    + eapply mixed_dominated; [apply (limits_limit _ _ fs); [apply Ifs | exact cv] | apply each | exact Tg |].
      intros x Sx. apply mean_le; [now apply integrables, each | auto |].
      intros y Sy. eapply cv_below; [apply cv_cvabs, cv |]; cbn; eauto.
    + apply (mean_limit L (fun n x => Mean (K x) (fs n)) _ _ (fun n => inner_mean_integrable _ (Ifs n)) Tg);
        [| apply each].
      intros n x Sx. apply mean_abs_le; eauto. now apply Ifs.
Qed.
End Facts.

(** The law of y, where x is drawn from L and then y from K x. *)
Definition Mixture (generates : Generates) : Law Y := Build_Law _ _ _ _ (mixture_is_law generates).
End Mixture.

Section Pair.
Context {X Y : Type} (L : Law X) (M : Law Y).

(** Functions of the second point, of which the first point chooses one by finitely many events. *)
Inductive Chosen : (X * Y -> R) -> Prop :=
| chosen_one h : Integrable M h -> Chosen (fun p => h (snd p))
| chosen_If A f g : Event L A -> Chosen f -> Chosen g -> Chosen (fun p => If (A (fst p)) (f p) (g p)).

Lemma chosen_op (op : R -> R -> R) f g :
  (forall h k, Integrable M h -> Integrable M k -> Integrable M (fun y => op (h y) (k y))) ->
  Chosen f -> Chosen g -> Chosen (fun p => op (f p) (g p)).
Proof.
  intros closed Cf Cg. induction Cf as [h Ih | A f f' EA _ one _ other].
  1: induction Cg as [k Ik | A g g' EA _ one _ other]; [exact (chosen_one _ (closed _ _ Ih Ik)) |].
  all: apply (same_function _ _ _ (chosen_If _ _ _ EA one other)); intros; by_cases.
Qed.

Lemma chosen_generates : Generates L (fun x => Image (pair x) M) Chosen.
Proof.
  split; [split |].
  - intros c. exact (chosen_one _ (integrable_const M c)).
  - intros f c g. apply (chosen_op (fun a b => a + c * b)). intros. now apply integrables.
  - intros f Cf. apply (chosen_op (fun a _ => Rabs a) f f); auto. intros. now apply integrables.
  - unfold CanBeMixed. cbn. induction 1 as [h Ih | A f g EA _ [If Mf] _ [Ig Mg]]; cbn; split.
    + easy.
    + apply measurable_const.
    + intros. by_cases; auto.
    + apply (same_function _ _ _ (measurable_If _ _ _ _ EA Mf Mg)). intros. by_cases.
Qed.

(** Two independent draws. The measurable functions are those of the product of the σ-algebras. *)
Definition Pair : Law (X * Y) := Mixture _ _ _ chosen_generates.

Definition JointlyMeasurable (f : X -> Y -> R) : Prop := Measurable Pair (fun p => f (fst p) (snd p)).

Lemma pair_support p : Support Pair p <-> Support L (fst p) /\ Support M (snd p).
Proof. split; [now intros (x & ? & y & ? & ->) | destruct p as [x y]; intros []; exists x; cbn; eauto]. Qed.

Lemma pair_generated f : Measurable Pair f -> Limits (Support Pair) Chosen f.
Proof. intros Mf. apply (limits_along _ _ _ _ (fun p => p) _ Mf); [easy | now intros g []]. Qed.

Lemma measurable_snd h : Measurable M h -> Measurable Pair (fun p => h (snd p)).
Proof.
  intros Mh. apply (limits_along _ _ _ _ _ _ Mh); [apply pair_support |].
  intros g Ig. apply limits_member. split; [now apply limits_member, chosen_one |]. cbn.
  split; [easy | apply integrable_const].
Qed.

Lemma measurable_fst g : Measurable L g -> Measurable Pair (fun p => g (fst p)).
Proof.
  intros levels%measurable_levels. apply levels_measurable. intros a. apply limits_member.
  apply (mixed_dominated _ _ _ chosen_generates _ (fun _ => 1)); cbn; auto using integrable_const.
  - apply limits_member, (chosen_If (fun x => a <= g x)); [apply levels | |]; apply chosen_generates.
  - intros. rewrite mean_const. by_cases.
Qed.

Lemma integrable_inner f : Integrable Pair f -> Integrable L (fun x => Mean M (fun y => f (x, y))).
Proof. exact (inner_mean_integrable _ _ _ chosen_generates f). Qed.
End Pair.

(** The kernel's axioms on two independent draws, and the tactic for its schema [composed_by_parts]. *)

From Lagreg Require Export Fubini.

Lemma ax_integrable_is_measurable {X} (L : Law X) f : Integrable L f -> Measurable L f.
Proof. apply limits_member. Qed.

Section Sections.
Context {X Y : Type} (L : Law X) (M : Law Y).
Implicit Types f : X -> Y -> R.

Lemma ax_first_draw (g : X -> R) : Measurable L g -> JointlyMeasurable L M (fun x _ => g x).
Proof. apply measurable_fst. Qed.

Lemma transposed f : JointlyMeasurable L M f -> JointlyMeasurable M L (fun y x => f x y).
Proof.
  intros generated%pair_generated. apply (limits_along _ _ _ _ (fun p => (snd p, fst p)) _ generated).
  - intros p. rewrite !pair_support. cbn. tauto.
  - induction 1 as [h Ih | A g h EA _ Mg _ Mh]; cbn.
    + now apply (measurable_fst M L h), limits_member.
    + apply (measurable_If (Pair M L)); [exact (measurable_snd M L _ EA) | easy ..].
Qed.

Lemma sections_measurable f x : JointlyMeasurable L M f -> Support L x -> Measurable M (f x).
Proof.
  intros generated%pair_generated Sx. apply (limits_along _ _ _ _ (pair x) _ generated).
  - intros. now apply pair_support.
  - intros g Cg. now apply limits_member, (proj2 (chosen_generates L M) g Cg).
Qed.

Lemma inner_measurable f :
  JointlyMeasurable L M f -> (forall x, Support L x -> Integrable M (f x)) ->
  Measurable L (fun x => Mean M (f x)).
Proof. intros generated%pair_generated. exact (inner_mean_measurable _ _ _ (chosen_generates L M) _ generated). Qed.

Lemma jointly_finite f : Finite L -> (forall x, Support L x -> Measurable M (f x)) -> JointlyMeasurable L M f.
Proof.
  intros [[points all] ?] each.
  apply (limits_same _ _ (fun p => If (List.In (fst p) points /\ Support L (fst p)) (f (fst p) (snd p)) 0)).
  2: intros p []%pair_support; rewrite If_true; auto.
  change (Limits _ _) with (Measurable (Pair L M)). clear all. induction points as [| a others earlier].
  - apply (same_function _ _ _ (measurable_const _ 0)). intros. now apply If_false.
  - apply (same_function _ (fun p => If (a = fst p) (If (Support L a) (f a (snd p)) 0)
      (If (List.In (fst p) others /\ Support L (fst p)) (f (fst p) (snd p)) 0))).
    + apply measurable_If; [now apply (measurable_fst L M (fun x => If (a = x) 1 0)), limits_member | | easy].
      apply (algebra_If (C := Measurable _)); auto using measurable_const, measurable_snd.
    + intros [x y]. cbn. repeat case_If; intuition congruence.
Qed.

Lemma ax_sections f :
  (JointlyMeasurable L M f ->
   JointlyMeasurable M L (fun y x => f x y) /\ (forall x, Support L x -> Measurable M (f x)) /\
   ((forall x, Support L x -> Integrable M (f x)) -> Measurable L (fun x => Mean M (f x)))) /\
  (Finite L /\ (forall x, Support L x -> Measurable M (f x)) -> JointlyMeasurable L M f).
Proof. intuition auto using transposed, sections_measurable, inner_measurable, jointly_finite. Qed.

(** The iterated mean of |f| exists, and so does every inner mean. *)
Definition Absolutely f : Prop :=
  (forall x, Support L x -> Integrable M (f x)) /\ Integrable L (fun x => Mean M (fun y => Rabs (f x y))).

Lemma iterated_unclamp f :
  JointlyMeasurable L M f -> Absolutely f ->
  Integrable L (fun x => Mean M (f x)) /\
  Un_cv (fun n => Mean L (fun x => Mean M (fun y => clamp (INR n) (f x y)))) (Mean L (fun x => Mean M (f x))).
Proof.
  intros generated%pair_generated absolutely.
  pose proof (conj generated absolutely : Integrable (Pair L M) _) as integrable.
  exact (conj (integrable_inner L M _ integrable) (mean_unclamp _ _ integrable)).
Qed.
End Sections.

(** Both orders are assumed to converge. One does not give the other, since a law need not obey monotone
    convergence: under [Product], a function is not integrable if a single inner mean fails to exist. *)
Theorem ax_absolute_fubini {X Y} (L : Law X) (M : Law Y) (f : X -> Y -> R) :
  JointlyMeasurable L M f /\ Absolutely L M f /\ Absolutely M L (fun y x => f x y) ->
  Integrable L (fun x => Mean M (f x)) /\ Integrable M (fun y => Mean L (fun x => f x y)) /\
  Mean L (fun x => Mean M (f x)) = Mean M (fun y => Mean L (fun x => f x y)).
Proof.
  intros (jointly & one & other). destruct (iterated_unclamp L M f jointly one) as [? straight].
  destruct (iterated_unclamp M L _ (transposed L M f jointly) other) as [? turned].
  repeat split; [easy .. |]. apply (UL_sequence _ _ _ straight), (cv_same _ _ _ turned).
  intros n. apply (clamp_exchangeable L M n _ jointly).
Qed.

(** The operands are measurable by the hypothesis, so the tactic stops at them. *)
Ltac composed :=
  cbv beta;
  first [ look_up
        | lazymatch goal with
          | |- Measurable ?L ?term => measurable_step L term
          | |- Event ?L ?A => event_step L A
          end; [composed ..] ].

Ltac composed_by_parts := unfold JointlyMeasurable; with_hypothesis; composed.

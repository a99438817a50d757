(** How measurability, boundedness and continuity pass through means, and through continuous functions. *)

From Coquelicot Require Hierarchy.
From Lagreg Require Import Elementary Derivatives.
From Lagreg Require Export Algebras Uniform.

(** * Uniform laws and their products live on compact sets, and their coordinates are measurable *)

Lemma compact_uniform a b : Compact (Support (Uniform a b)).
Proof. apply (compact_same _ _ (compact_interval a _ (Rmax_l a b))), uniform_support. Qed.

Lemma uniform_between a b x : Support (Uniform a b) x -> a < b -> a <= x <= b.
Proof. rewrite uniform_support. intros. by_cases. Qed.

Lemma compact_pair {X Y} `{Space X} `{Space Y} (L : Law X) (M : Law Y) :
  Compact (Support L) -> Compact (Support M) -> Compact (Support (Pair L M)).
Proof. intros CL CM. apply (compact_same _ _ (compact_pairs _ _ CL CM)), pair_support. Qed.

Lemma compact_product n K : (forall j, Compact (Support (K j))) -> Compact (Support (Product n K)).
Proof.
  intros each. unfold Product. induction (Z.to_nat n); [apply compact_point |].
  apply (compact_image (Support (Pair _ _))); [now apply compact_pair |]. intros p [j []].
  apply (algebra_If (C := Tends (Near p) p)); intros _;
    [exact (tends_coordinate p (inr tt)) | exact (tends_coordinate p (inl (j, tt)))].
Qed.

Lemma measurable_uniform a b : Measurable (Uniform a b) (fun x => x).
Proof.
  apply limits_member.
  destruct (Rlt_dec a b); [apply integral_riemann; [lra | reg] | now rewrite uniform_point].
Qed.

Lemma measurable_image {X Y} (u : X -> Y) L f : Measurable L (fun x => f (u x)) -> Measurable (Image u L) f.
Proof.
  intros Mf. apply (limits_limit _ _ (fun n y => clamp (INR n) (f y))); [| auto using cv_unclamp].
  intros n. apply limits_member. exact (integrable_clamp L n _ Mf).
Qed.

Lemma measurable_product n K j :
  (forall i, Measurable (K i) (fun x => x)) -> Measurable (Product n K) (fun x => x j).
Proof.
  intros each. unfold Product. induction (Z.to_nat n) as [| fewer earlier]; [now apply limits_member |].
  apply measurable_image, (algebra_If (C := Measurable _)); intros _;
    [exact (measurable_snd _ _ _ (each _)) | exact (measurable_fst _ _ _ earlier)].
Qed.

Definition ax_coordinate := measurable_product.

(** * Means of a function that has a parameter *)

Lemma algebra_integral {X} {C : (X -> R) -> Prop} (algebra : Algebra C) a b (f : X -> R -> R) :
  (a < b -> C (fun x => Mean (Uniform a b) (f x))) -> C (fun x => Integral a b (f x)).
Proof.
  intros mean. destruct (Rlt_dec a b); [apply (lattice_scale (algebra_lattice algebra)); auto |].
  apply (same_function _ _ _ (algebra_const _ algebra 0)). intros. now apply integral_empty.
Qed.

Lemma measurable_mean {X Y} (L : Law X) (M : Law Y) (f : X -> Y -> R) :
  Integrable (Pair L M) (fun p => f (fst p) (snd p)) -> Measurable L (fun x => Mean M (f x)).
Proof. intros inner%integrable_inner. now apply limits_member. Qed.

Lemma bounded_mean {X Y} (L : Law X) (M : Law Y) (f : X -> Y -> R) :
  Bounded (Support (Pair L M)) (fun p => f (fst p) (snd p)) -> Bounded (Support L) (fun x => Mean M (f x)).
Proof.
  intros [c below]. exists c. intros x ?. apply mean_within. intros y ?.
  now apply (below (x, y)), pair_support.
Qed.

Lemma tends_mean {I Y} F `{Filter I F} `{Space Y} o (M : Law Y) (f : I -> Y -> R) :
  Compact (Support M) -> (forall i, Measurable M (f i)) ->
  (forall y, Support M y -> Tends (Near y) y (f o)) ->
  (forall y, Support M y -> Tends (Both F (Near y)) (o, y) (fun p => f (fst p) (snd p))) ->
  Tends F o (fun i => Mean M (f i)).
Proof.
  intros compact measurable continuous jointly e ?.
  pose proof (compact_bounded _ _ compact continuous) as bounded.
  eapply (filter_weaker F);
    [apply (compact I F (fun p => Rabs (f (fst p) (snd p) - f o (snd p)) <= e / 2) _) |].
  - intros y Sy.
    apply (filter_both (F := Both F (Near y)) _ _ _ (jointly y Sy (e / 4) ltac:(lra))
      (both_second F _ _ (continuous y Sy (e / 4) ltac:(lra)))).
    cbn. intros. by_cases.
  - cbn. intros i close. assert (Integrable M (f o)) by now apply integrable_bounded.
    assert (Integrable M (f i)).
    { apply integrable_bounded; [easy |]. destruct bounded as [c below]. exists (c + e).
      intros y Sy. specialize (close y Sy). specialize (below y Sy). by_cases. }
    enough (Rabs (Mean M (f i) + -1 * Mean M (f o)) <= e / 2) by by_cases.
    rewrite <- mean_sum by easy. apply mean_within. intros y ?%close. by_cases.
Qed.

(** * Boundedness *)

Lemma bounded_If {X} (D A : X -> Prop) f g :
  Bounded D f -> Bounded D g -> Bounded D (fun x => If (A x) (f x) (g x)).
Proof. intros [c Bf] [d Bg]. exists (Rmax c d). intros. case_If; eauto using Rle_trans, Rmax_l, Rmax_r. Qed.

Lemma bounded_on_pair {X Y} `{Space X} `{Space Y} (L : Law X) (M : Law Y) f :
  Compact (Support L) -> Compact (Support M) ->
  (forall x y, Support L x -> Support M y -> Tends (Both (Near x) (Near y)) (x, y) f) ->
  Bounded (Support (Pair L M)) f.
Proof.
  intros ? ? jointly. apply compact_bounded; [now apply compact_pair |].
  intros [x y] [Sx Sy]%pair_support e small.
  destruct (jointly x y Sx Sy e small) as (A & B & NA & NB & close).
  apply (near_along (Near (x, y)) (x, y) fst) in NA; [| intros k; exact (tends_coordinate (x, y) (inl k))].
  apply (near_along (Near (x, y)) (x, y) snd) in NB; [| intros k; exact (tends_coordinate (x, y) (inr k))].
  apply (near_both _ _ _ _ NA NB). intros []. apply close.
Qed.

(** * Continuity *)

Lemma tends_inverse {I} F `{Filter I F} o f : Tends F o f -> f o <> 0 -> Tends F o (fun i => / f i).
Proof. intros. apply (tends_compose F); [easy |]. apply (continuity_pt_inv (fun y => y)); [reg | easy]. Qed.

Lemma tends_ln {I} F `{Filter I F} o f : Tends F o f -> ~ f o <= 0 -> Tends F o (fun i => ln (f i)).
Proof.
  intros. apply (tends_compose F); [easy |]. apply derivable_continuous_pt. eexists.
  apply derivable_pt_lim_ln. lra.
Qed.

Lemma continuity_power y c : 0 <= y -> ~ y <= 0 \/ ~ c <= 0 -> continuity_pt (fun y => power y c) y.
Proof.
  intros [positive | <-] domain.
  - apply (continuity_pt_locally_ext (fun y => Rpower y c) _ y);
      [easy | intros; rewrite power_exp; [easy | unfold R_dist in *; by_cases] |].
    apply derivable_continuous_pt. eexists. now apply derivable_pt_lim_power.
  - unfold power, If at 1. destruct ClassicalEpsilon.excluded_middle_informative as [whole | _].
    + assert (0 < floor c)%Z by (apply lt_IZR; lra). destruct (floor c); try lia. cbn. reg.
    + intros e ?. exists (exp (ln e / c)). split; [apply exp_pos |]. intros y [_ near]. cbn in *.
      unfold R_dist in *.
      rewrite (If_false (0 < 0)) by lra. case_If; [| by_cases].
      rewrite Rminus_0_r, Rabs_pos_eq by apply Rlt_le, exp_pos.
      assert (ln y < ln e / c) by (rewrite <- (ln_exp (_ / _)); apply ln_increasing; by_cases).
      assert (ln e / c * c = ln e) by (field; lra). rewrite <- (exp_ln e) by easy. apply exp_increasing.
      assert (0 < c) by lra. nra.
Qed.

Lemma tends_power {I} F `{Filter I F} o f c :
  Tends F o f -> 0 <= f o -> ~ f o <= 0 \/ ~ c <= 0 -> Tends F o (fun i => power (f i) c).
Proof. intros. now apply (tends_compose F o (fun y => power y c)), continuity_power. Qed.

Lemma measurable_power {X} (L : Law X) f c : Measurable L f -> Measurable L (fun x => power (f x) c).
Proof.
  intros Mf. pose proof (measurable_algebra L) as algebra. apply (algebra_If (C := Measurable L)); intros _.
  - destruct (floor c); cbn; [apply measurable_const | | apply measurable_inverse];
      now apply (algebra_pow algebra).
  - apply measurable_If; auto using event_lt, measurable_const.
    apply (algebra_compose _ algebra (fun y => exp (c * y))); [reg | now apply measurable_ln].
Qed.

Lemma measurable_borel {X Y} `{Space Y} (L : Law X) (G : Y -> R) u :
  Borel G -> (forall k, Measurable L (fun x => coordinate k (u x))) -> Measurable L (fun x => G (u x)).
Proof.
  intros borel each. apply (limits_along _ _ _ _ _ _ borel); [easy |].
  induction 1; [apply each | now apply (measurables L) ..].
Qed.

Lemma continuity_Derivative g : (forall y, Smooth g y) -> continuity (Derivative g).
Proof. intros smooth y. now apply Hierarchy.continuity_pt_filterlim, Smooth_continuous_Derivative. Qed.

Lemma continuity_of (g : R -> R) : Continuous g -> continuity g.
Proof.
  intros continuous x e small.
  destruct (near_line _ _ (continuous R (Near x) x _ (fun y => y) (fun _ => tends_itself x) e small))
    as (d & ? & close).
  exists d. split; [easy |]. intros y []. now apply close.
Qed.

Lemma tends_of_sequence {I} F `{Filter I F} o (G : (Z -> R) -> R) (u : I -> Z -> R) :
  Continuous G -> (forall j, Tends F o (fun i => u i j)) -> Tends F o (fun i => G (u i)).
Proof. intros continuous each. apply (continuous I F o _ u). intros [j []]. apply each. Qed.

Lemma measurable_continuous {X} (L : Law X) (G : (Z -> R) -> R) (u : X -> Z -> R) :
  Continuous G -> (forall j, Measurable L (fun x => u x j)) -> Measurable L (fun x => G (u x)).
Proof.
  intros continuous. apply measurable_of_sequence. intros vs v cv.
  set (F (P : option nat -> Prop) := Eventually (fun n => P (Some n))).
  assert (Filter F).
  { split; intros; [now apply (filter_always (F := Eventually)) |
    eapply (filter_both (F := Eventually) (fun n => P (Some n))); eauto]. }
  exact (tends_of_sequence F None G (fun i => match i with Some n => vs n | None => v end) continuous cv).
Qed.

(** An argument that stands still. *)
Lemma continuous_at {X A} `{Space X} `{Curried A} (f : X -> A) a : Continuous f -> Continuous (f a).
Proof.
  intros continuous I F o ?. apply (continuous I F o _ (fun _ => a)). intros k. now apply tends_algebra.
Qed.

Lemma continuous_at_integer {A} `{Curried A} (f : Z -> A) j : Continuous f -> Continuous (f j).
Proof. intros continuous I F o ?. now apply continuous. Qed.

Lemma continuous_before {X Y A} `{Space X} `{Space Y} `{Curried A} (f : X -> Y -> A) a :
  Continuous f -> Continuous (fun x => f x a).
Proof.
  intros continuous I F o ? u Tu. apply (continuous I F o _ u Tu (fun _ => a)). intros k.
  now apply tends_algebra.
Qed.

Lemma continuous_before_integer {X A} `{Space X} `{Curried A} (f : X -> Z -> A) j :
  Continuous f -> Continuous (fun x => f x j).
Proof. intros continuous I F o ? u Tu. exact (continuous I F o _ u Tu j). Qed.

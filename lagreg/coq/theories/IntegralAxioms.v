(** The kernel's axioms on integrals and on the uniform law. *)

From Coq Require Import Classical PropExtensionality.
From Coquelicot Require Import Hierarchy Continuity ElemFct RInt RInt_analysis.
From Lagreg Require Import Sums Derivatives MeanAxioms.
From Lagreg Require Export Uniform.

Implicit Types f g : R -> R.

Lemma ax_support_uniform a b x : Support (Uniform a b) x = (a <= x <= Rmax a b).
Proof. apply propositional_extensionality, uniform_support. Qed.

Lemma ax_finite_uniform a b : b <= a -> Finite (Uniform a b).
Proof. intros. rewrite uniform_point by lra. apply finite_point. Qed.

Lemma ax_uniform_mean a b f : Mean (Uniform a b) f = If (a < b) (Integral a b f * / (b - a)) (f a).
Proof. case_If; [unfold Integral; rewrite Rmax_left by lra; field; lra | now rewrite uniform_point]. Qed.

Lemma ax_congruence_integral a b f g : (forall x, a < x <= b -> f x = g x) -> Integral a b f = Integral a b g.
Proof.
  intros. destruct (Rlt_dec a b); [| now rewrite !integral_empty].
  rewrite !integral_average by easy. f_equal. now apply average_same.
Qed.

Lemma ax_constant_integral a b c :
  Integrable (Uniform a b) (fun _ => c) /\ Integral a b (fun _ => c) = Rmax (b - a + 0) 0 * c.
Proof. unfold Integral. rewrite mean_const, Rplus_0_r. auto using integrable_const. Qed.

Lemma ax_scaling_integral a b c f : Integral a b (fun x => c * f x) = c * Integral a b f.
Proof. unfold Integral. rewrite mean_scale. ring. Qed.

Lemma ax_linearity_integral a b f c g :
  Integrable (Uniform a b) f /\ Integrable (Uniform a b) g ->
  Integrable (Uniform a b) (fun x => f x + c * g x) /\
  Integral a b (fun x => f x + c * g x) = Integral a b f + c * Integral a b g.
Proof. unfold Integral. intros [? ->]%(ax_linearity_mean _ f c g). split; [easy | ring]. Qed.

Lemma ax_nonnegative_integral a b f : (forall x, a < x <= b -> 0 <= f x) -> 0 <= Integral a b f.
Proof.
  intros sign. rewrite (ax_congruence_integral a b f (fun x => Rmax (f x) 0)) by (intros x ?%sign; by_cases).
  apply Rmult_le_pos; auto using mean_above, Rmax_r.
Qed.

Lemma ax_positive_integral a b f : a < b /\ (forall x, a <= x <= b -> 0 < f x) -> 0 < Integral a b f.
Proof.
  intros []. rewrite integral_average by easy. apply Rmult_lt_0_compat; [lra | now apply average_positive].
Qed.

Lemma ax_widening_integral a b f low high :
  low <= a /\ b <= high /\ Integrable (Uniform a b) f ->
  Integrable (Uniform low high) (fun x => If (a < x <= b) (f x) 0) /\
  Integral low high (fun x => If (a < x <= b) (f x) 0) = Integral a b f.
Proof.
  intros (? & ? & integrable). destruct (Rlt_dec a b) as [proper |].
  - apply integral_has; [lra |]. rewrite integral_average by easy.
    apply uniform_integrable in integrable; [| easy].
    apply (has_except a _ _ _ (has_average a b proper f integrable)). intros. unfold cut. by_cases.
  - rewrite (integral_empty a b), (ax_congruence_integral _ _ _ (fun _ => 0)) by (intros; by_cases).
    split; [apply (integrable_same _ _ _ (integrable_const _ 0)); intros; by_cases |].
    unfold Integral. rewrite mean_const. ring.
Qed.

(** The map s x + t takes [c, d] onto [a, b]. *)
Lemma integral_moved a b c d s t f :
  0 < s /\ a = s * c + t /\ b = s * d + t \/ s < 0 /\ a = s * d + t /\ b = s * c + t ->
  Integral a b f = Rabs s * Integral c d (fun x => f (s * x + t)).
Proof.
  intros onto. assert (nonzero : s <> 0) by lra. pose proof (Rabs_pos_lt s nonzero).
  assert (length : b - a = Rabs s * (d - c)) by by_cases.
  destruct (Rlt_dec c d) as [proper |]; [| rewrite !integral_empty by nra; ring].
  assert (same : forall x, cut c d (fun x => f (s * x + t)) x = cut a b f (s * x + t)).
  { intros x. unfold cut. repeat case_If; try easy; destruct onto as [(? & -> & ->) | (? & -> & ->)]; nra. }
  assert (a < b) by nra. rewrite !integral_average by easy.
  destruct (classic (Summable (cut a b f))) as [[v has] | none].
  - rewrite (average_is a b ltac:(easy) f v has), (average_is c d proper _ (/ Rabs s * v)); [field; lra |].
    apply (has_same _ _ _ _ (has_scale (/ Rabs s) _ _ (has_moved s t _ _ nonzero has))); [| easy].
    intros x. rewrite same. unfold moved. field. lra.
  - unfold average. rewrite !If_false, length, Rmult_assoc; [do 3 f_equal; lra | | easy].
    intros [v has%(has_moved (/ s) (- t / s))%(has_scale (Rabs s))]; [| now apply Rinv_neq_0_compat].
    apply none. eexists. apply (has_same _ _ _ _ has); [| reflexivity]. intros x. unfold moved.
    rewrite same, Rabs_inv. replace (s * _ + t) with x by now field. field. lra.
Qed.

Lemma ax_reindexing_integral a b f scale shift :
  0 < scale ->
  Integral a b f =
  scale * Integral ((a - shift) * / scale) ((b - shift) * / scale) (fun x => f (scale * x + shift)).
Proof.
  intros. rewrite <- (Rabs_pos_eq scale) at 1 by lra. apply integral_moved. left.
  repeat split; [easy | field; lra ..].
Qed.

Lemma ax_reindexing_integral_shifted a b f shift :
  Integral a b f = 1 * Integral (a - shift) (b - shift) (fun x => f (1 * x + shift)).
Proof. rewrite <- Rabs_R1 at 1. apply integral_moved. lra. Qed.

Lemma ax_reindexing_integral_reversed a b f shift :
  Integral a b f = Integral (shift - b) (shift - a) (fun x => f (shift - x)).
Proof.
  rewrite (integral_moved a b (shift - b) (shift - a) (-1) shift) by lra.
  replace (Rabs (-1)) with 1 by by_cases.
  rewrite Rmult_1_l. apply ax_congruence_integral. intros. f_equal. ring.
Qed.

Lemma ax_exchange_sum_integral m n a b (f : Z -> R -> R) :
  (forall j, IZR m <= IZR j <= IZR n -> Integrable (Uniform a b) (f j)) ->
  Integrable (Uniform a b) (fun x => Sum m n (fun j => f j x)) /\
  Sum m n (fun j => Integral a b (f j)) = Integral a b (fun x => Sum m n (fun j => f j x)).
Proof. unfold Integral. intros [? <-]%ax_exchange_sum_mean. auto using ax_scaling_sum. Qed.

Lemma ax_exchange_mean_integral {X} (L : Law X) a b (f : X -> R -> R) :
  Finite L /\ (forall x, Support L x -> Integrable (Uniform a b) (f x)) ->
  Integrable (Uniform a b) (fun y => Mean L (fun x => f x y)) /\
  Mean L (fun x => Integral a b (f x)) = Integral a b (fun y => Mean L (fun x => f x y)).
Proof. unfold Integral. intros [? <-]%ax_exchange_mean_mean. auto using mean_scale. Qed.

Lemma ax_fundamental_theorem f primitive a b :
  a <= b /\ (forall u, a <= u <= b -> Smooth primitive u /\ Derivative primitive u = f u) ->
  Integrable (Uniform a b) f /\ Integral a b f = primitive b - primitive a.
Proof.
  intros [ordered slope]. apply integral_has; [easy |]. set (g x := Derivative primitive (Rmax a (Rmin b x))).
  assert (continuous : continuity g).
  { intros x. apply (continuity_pt_comp (fun x => Rmax a (Rmin b x)) (Derivative primitive)).
    - revert x. apply (lattice_max continuity_lattice), (lattice_min continuity_lattice); reg.
    - apply continuity_pt_filterlim, Smooth_continuous_Derivative, slope. by_cases. }
  assert (inside : forall x, a <= x <= b -> g x = Derivative primitive x)
    by (intros; unfold g; f_equal; by_cases).
  apply (has_same _ _ _ _ (has_riemann a b g ordered continuous)).
  - intros x. unfold cut. case_If; [| now rewrite If_false]. rewrite If_true, inside by easy. symmetry.
    now apply slope.
  - symmetry. apply (is_RInt_unique g), (is_RInt_derive primitive g); intros x ?.
    + rewrite inside by by_cases. apply Smooth_is_derive, slope. by_cases.
    + apply continuity_pt_filterlim, continuous.
Qed.

Lemma ax_arctangent : 4 * Integral 0 1 (fun t => / (1 + t * t)) = PI.
Proof.
  assert (continuous : continuity (fun t => / (1 + t * t))) by (intros t; reg; nra).
  destruct (integral_has 0 1 _ _ Rle_0_1 (has_riemann 0 1 _ Rle_0_1 continuous)) as [_ ->].
  rewrite (is_RInt_unique _ 0 1 (atan 1 - atan 0)); [rewrite atan_1, atan_0; lra |].
  apply (is_RInt_derive atan); intros t _; [apply is_derive_atan | apply continuity_pt_filterlim, continuous].
Qed.

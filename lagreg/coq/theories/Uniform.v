(** The uniform law on an interval, and integrals. [integral_riemann] shows that they are the usual ones. *)

From Coq Require Import Classical.
From Coquelicot Require Import Hierarchy RInt.
From Lagreg Require Export Draws Lebesgue.

Implicit Types f g : R -> R.

Definition cut (a b : R) f (x : R) : R := If (a <= x <= b) (f x) 0.

(** 1 on [a, b], and 0 from a distance of 1 / k. *)
Definition plateau (a b k x : R) : R := Rmax 0 (Rmin 1 (1 - k * Rmax (a - x) (x - b))).

Lemma plateau_shape a b k x : 0 < k ->
  0 <= plateau a b k x <= 1 /\ (a <= x <= b -> plateau a b k x = 1) /\
  (x <= a - / k \/ b + / k <= x -> plateau a b k x = 0).
Proof.
  intros. assert (k * / k = 1) by (field; lra). unfold plateau.
  split; [by_cases | split; intros]; [assert (k * Rmax (a - x) (x - b) <= 0) |
    assert (1 <= k * Rmax (a - x) (x - b))];
    by_cases; nra.
Qed.

Lemma plateau_continuous a b k : continuity (plateau a b k).
Proof.
  pose proof continuity_lattice as lattice.
  apply (lattice_max lattice), (lattice_min lattice), (lattice_minus lattice), (lattice_scale lattice),
    (lattice_max lattice); reg.
Qed.

Lemma has_riemann a b g : a <= b -> continuity g -> HasIntegral (cut a b g) (RInt g a b).
Proof.
  intros ? Cg. destruct (compact_bounded (fun x => a - 1 <= x <= b + 1) g) as [c bound].
  { apply compact_interval. lra. }
  { intros x _. apply (tends_compose _ _ g _ (tends_itself x)), Cg. }
  assert (0 <= c) by (specialize (bound a); by_cases).
  set (h n x := g x * plateau a b (INR (S n)) x). set (d n := / INR (S n)).
  assert (Pn : forall n, 0 < INR (S n)) by (intros; apply lt_0_INR; lia).
  assert (Pd : forall n, 0 < d n <= 1).
  { intros n. assert (d n * INR (S n) = 1) by (apply Rinv_l, Rgt_not_eq, Pn). rewrite S_INR in *.
    pose proof (pos_INR n). nra. }
  assert (narrow : forall e, 0 < e -> Eventually (fun n => d n < e)).
  { intros e ?. destruct (eventually_above (/ e)) as [N above]. exists N. intros n ?. rewrite <- (Rinv_inv e).
    apply Rinv_lt_contravar; [apply Rmult_lt_0_compat; auto with real | apply above; lia]. }
  assert (Ch : forall n, continuity (h n)) by (intros; now apply continuity_mult, plateau_continuous).
  assert (shape : forall n x, Rabs (h n x) <= Rabs (g x) /\ (a <= x <= b -> h n x = g x) /\
    (x <= a - d n \/ b + d n <= x -> h n x = 0)).
  { intros n x. destruct (plateau_shape a b _ x (Pn n)) as (? & top & foot). unfold h.
    split; [by_cases; nra | split; [intros ->%top | intros ->%foot]; ring]. }
  assert (small : forall n x, a - 1 <= x <= b + 1 -> Rabs (h n x) <= c)
    by (intros; eapply Rle_trans; [apply shape | auto]).
  clearbody h d.
  destruct (dominated_convergence h (fun n => RInt (h n) (a - d n) (b + d n)) (cut a b g)
    (fun x => c * plateau (a - 1) (b + 1) 1 x))
    as (v & has & cv).
  - intros n. apply has_area, area_between; [easy | apply shape].
  - apply summable_scale. eexists.
    apply has_area, area_between; [apply plateau_continuous | intros x; apply plateau_shape, Rlt_0_1].
  - intros n x. destruct (plateau_shape (a - 1) (b + 1) 1 x Rlt_0_1) as (? & top & _). specialize (Pd n).
    destruct (classic (a - 1 <= x <= b + 1)); [rewrite top, Rmult_1_r; auto |].
    replace (h n x) with 0 by (symmetry; apply shape; lra). rewrite Rabs_R0. nra.
  - intros x. apply cv_eventually. unfold cut. case_If; [exists O; intros; now apply shape |].
    apply (filter_weaker Eventually _ _ (narrow (Rmax (a - x) (x - b)) ltac:(by_cases))). intros. apply shape.
    by_cases.
  - replace (RInt g a b) with v; [easy |]. apply (UL_sequence _ _ _ cv). intros e ?.
    assert (e / (2 * c + 1) * (2 * c + 1) = e) by (field; lra).
    apply (filter_weaker Eventually _ _ (narrow (e / (2 * c + 1)) ltac:(nra))). intros n ?. specialize (Pd n).
    rewrite (riemann_split _ _ a), (riemann_split _ a b) by easy.
    rewrite (RInt_ext (h n) g a b) by (intros; apply shape; by_cases).
    pose proof (riemann_small (h n) (a - d n) a c (Ch n) ltac:(lra) ltac:(intros; apply small; lra)).
    pose proof (riemann_small (h n) b (b + d n) c (Ch n) ltac:(lra) ltac:(intros; apply small; lra)).
    assert (2 * c * d n < e) by nra. unfold R_dist. cbn in *. by_cases.
Qed.

Lemma has_length a b c : a <= b -> HasIntegral (cut a b (fun _ => c)) ((b - a) * c).
Proof.
  intros. generalize (has_riemann a b (fun _ => c)). rewrite RInt_const. intros has. apply has; [easy | reg].
Qed.

(** A point has no weight. *)
Lemma has_except a f g v : HasIntegral f v -> (forall x, x <> a -> g x = f x) -> HasIntegral g v.
Proof.
  intros has same.
  apply (has_same _ _ _ _ (has_sum _ 1 _ _ _ has (has_length a a (g a - f a) (Rle_refl a)))); [| ring].
  intros x. unfold cut. case_If; [replace x with a by lra | rewrite same by lra]; ring.
Qed.

Section Interval.
Context (a b : R).

Definition average f : R := If (Summable (cut a b f)) (lebesgue (cut a b f) / (b - a)) (f ((a + b) / 2)).

Context (proper : a < b).

Lemma average_is f v : HasIntegral (cut a b f) v -> (b - a) * average f = v.
Proof. intros has. unfold average. rewrite If_true, (lebesgue_is _ _ has) by now exists v. field. lra. Qed.

Lemma has_average f : Summable (cut a b f) -> HasIntegral (cut a b f) ((b - a) * average f).
Proof. intros [v has]. now rewrite (average_is _ _ has). Qed.

Lemma has_cut_scale c f v : HasIntegral (cut a b f) v -> HasIntegral (cut a b (fun x => c * f x)) (c * v).
Proof. intros has. apply (has_same _ _ _ _ (has_scale c _ _ has)); intros; unfold cut; by_cases. Qed.

Lemma has_cut_sum f c g v w :
  HasIntegral (cut a b f) v -> HasIntegral (cut a b g) w ->
  HasIntegral (cut a b (fun x => f x + c * g x)) (v + c * w).
Proof. intros Hf Hg. apply (has_same _ _ _ _ (has_sum _ c _ _ _ Hf Hg)); intros; unfold cut; by_cases. Qed.

Lemma cut_lattice : Lattice (fun f => Summable (cut a b f)).
Proof.
  split.
  - intros c. eexists. apply has_length. lra.
  - intros f c g [v Hf] [w Hg]. eexists. exact (has_cut_sum _ c _ _ _ Hf Hg).
  - intros f Sf%summable_abs. apply (same_function _ _ _ Sf). intros. unfold cut. by_cases.
Qed.

Lemma average_same f g : (forall x, a < x <= b -> f x = g x) -> average f = average g.
Proof.
  intros same.
  assert (alike : forall x, x <> a -> cut a b f x = cut a b g x)
    by (intros x; specialize (same x); unfold cut; by_cases).
  destruct (classic (Summable (cut a b g))) as [[v has] | none].
  - pose proof (average_is _ _ has). pose proof (average_is _ _ (has_except a _ _ _ has alike)). nra.
  - unfold average. rewrite !If_false; [apply same; lra | easy |].
    intros [v has]. apply none. exists v. apply (has_except a _ _ _ has). intros. symmetry. auto.
Qed.

Lemma average_scale c f : average (fun x => c * f x) = c * average f.
Proof.
  assert (summable : forall c f, Summable (cut a b f) -> average (fun x => c * f x) = c * average f).
  { intros k g has%has_average%(has_cut_scale k)%average_is. nra. }
  destruct (Req_dec c 0) as [-> | ?].
  - rewrite (average_same _ (fun _ => 0 * 0)), (summable 0 (fun _ => 0));
      [ring | apply cut_lattice | intros; ring].
  - destruct (classic (Summable (cut a b f))) as [| none]; [auto |]. unfold average. rewrite !If_false; auto.
    intros scaled%(lattice_scale cut_lattice (/ c)).
    apply none, (same_function (fun f => Summable (cut a b f)) _ _ scaled).
    intros. now field.
Qed.

Lemma average_above c f : (forall x, a <= x <= b -> c <= f x) -> c <= average f.
Proof.
  intros above. destruct (classic (Summable (cut a b f))) as [has%has_average |].
  - enough ((b - a) * c <= (b - a) * average f) by nra.
    apply (has_le _ _ _ _ (has_length a b c ltac:(lra)) has).
    intros x. specialize (above x). unfold cut. by_cases.
  - unfold average. rewrite If_false by easy. apply above. lra.
Qed.

Lemma average_limit (fs : nat -> R -> R) f g :
  (forall n, Summable (cut a b (fs n))) -> Summable (cut a b g) ->
  (forall n x, a <= x <= b -> Rabs (fs n x) <= g x) ->
  (forall x, a <= x <= b -> Un_cv (fun n => fs n x) (f x)) ->
  Summable (cut a b f) /\ Un_cv (fun n => average (fs n)) (average f).
Proof.
  intros each Sg below cv.
  destruct (dominated_convergence _ _ (cut a b f) _ (fun n => has_average _ (each n)) Sg)
    as (v & has & tends).
  - intros n x. specialize (below n x). unfold cut. by_cases.
  - intros x. unfold cut, If. destruct ClassicalEpsilon.excluded_middle_informative; auto using cv_const.
  - split; [now exists v |].
    replace (average f) with (/ (b - a) * v) by (rewrite <- (average_is _ _ has); field; lra).
    apply (cv_same _ _ _ (CV_mult _ _ _ _ (cv_const _) tends)). intros. field. lra.
Qed.

Lemma average_positive f : (forall x, a <= x <= b -> 0 < f x) -> 0 < average f.
Proof.
  intros positive. destruct (classic (Summable (cut a b f))) as [Sf |].
  2: unfold average; rewrite If_false by easy; apply positive; lra.
  pose proof cut_lattice as lattice. apply Rnot_le_lt. intros ?.
  set (fs n x := Rmax 0 (Rmin 1 (INR n * f x))).
  assert (each : forall n, Summable (cut a b (fs n))).
  { intros n. apply (lattice_max lattice), (lattice_min lattice), (lattice_scale lattice), Sf; apply lattice.
  }
  destruct (average_limit fs (fun _ => 1) (fun _ => 1) each) as [_ cv];
    [apply lattice | intros; unfold fs; by_cases | |].
  - intros x ?%positive. generalize (cv_step (f x)). now rewrite If_true.
  - enough (1 <= 0) by lra. eapply Rle_trans; [apply (average_above 1 (fun _ => 1)); intros; lra |].
    apply (cv_below _ _ _ cv). intros n. pose proof (pos_INR n).
    enough ((b - a) * average (fs n) <= INR n * ((b - a) * average f))
      by (assert (INR n * average f <= 0) by nra; nra).
    apply (has_le _ _ _ _ (has_average _ (each n)) (has_cut_scale _ _ _ (has_average _ Sf))).
    intros x. unfold cut, fs. case_If; [| by_cases].
    assert (0 <= INR n * f x) by (specialize (positive x); intuition nra). by_cases.
Qed.

Lemma uniform_is_law : IsLaw (fun x => a <= x <= b) (fun f => Summable (cut a b f)) average.
Proof.
  split; [exact cut_lattice | | exact average_scale | | exact average_above | exact average_positive |
    exact average_limit].
  - intros f g same. apply average_same. intros. apply same. lra.
  - intros f g Hf%has_average Hg%has_average.
    pose proof (average_is _ _ (has_cut_sum _ 1 _ _ _ Hf Hg)) as sum.
    rewrite (average_same _ (fun x => f x + g x)) in sum by (intros; ring). nra.
Qed.
End Interval.

(** Lebesgue's measure on [a, b], divided by b - a; or the point a, if there is no such interval. *)
Definition Uniform (a b : R) : Law R :=
  match Rlt_dec a b with left proper => Build_Law _ _ _ _ (uniform_is_law a b proper) |
    right _ => Point a end.

(** The integral from a to b, which is 0 if b < a. *)
Definition Integral (a b : R) f : R := Rmax (b - a) 0 * Mean (Uniform a b) f.

Lemma uniform_support a b x : Support (Uniform a b) x <-> a <= x <= Rmax a b.
Proof. unfold Uniform. destruct Rlt_dec; cbn; by_cases. Qed.

Lemma uniform_point a b : ~ a < b -> Uniform a b = Point a.
Proof. unfold Uniform. now destruct Rlt_dec. Qed.

Lemma uniform_integrable a b f : a < b -> Integrable (Uniform a b) f <-> Summable (cut a b f).
Proof. unfold Uniform. now destruct Rlt_dec. Qed.

Lemma integral_average a b f : a < b -> Integral a b f = (b - a) * average a b f.
Proof. intros. unfold Integral, Uniform. destruct Rlt_dec; [| easy]. now rewrite Rmax_left by lra. Qed.

Lemma integral_empty a b f : ~ a < b -> Integral a b f = 0.
Proof. intros. unfold Integral. rewrite Rmax_right by lra. ring. Qed.

Lemma integral_has a b f v :
  a <= b -> HasIntegral (cut a b f) v -> Integrable (Uniform a b) f /\ Integral a b f = v.
Proof.
  intros [proper | <-] has.
  - rewrite uniform_integrable, integral_average by easy. split; [now exists v | now apply average_is].
  - rewrite uniform_point, integral_empty by lra. split; [easy |]. rewrite <- (lebesgue_is _ _ has).
    symmetry. apply lebesgue_is, (has_except a _ _ _ (has_area _ _ area_zero)). intros. apply If_false. lra.
Qed.

Theorem integral_riemann a b f :
  a <= b -> continuity f -> Integrable (Uniform a b) f /\ Integral a b f = RInt f a b.
Proof. intros. now apply integral_has, has_riemann. Qed.

(** Lebesgue's integral on the line: the limit of the areas of continuous functions that approach in the mean.
*)

From Coq Require Import ClassicalEpsilon FunctionalExtensionality.
From Lagreg Require Export Covers.

Implicit Types (f g : R -> R) (fs : nat -> R -> R).

Definition Close f (w e : R) : Prop := exists g, Area g w /\ Covered (fun x => Rabs (f x - g x)) e.
Definition HasIntegral f (v : R) : Prop := forall e, 0 < e -> exists w, Close f w e /\ Rabs (w - v) <= e.
Definition Summable f : Prop := exists v, HasIntegral f v.
Definition lebesgue f : R := epsilon (inhabits 0) (HasIntegral f).

Lemma has_same f v g w : HasIntegral f v -> (forall x, g x = f x) -> w = v -> HasIntegral g w.
Proof. now intros has ->%functional_extensionality ->. Qed.

Lemma has_area f v : Area f v -> HasIntegral f v.
Proof.
  intros area e ?. exists v. split; [exists f; split; [easy |] | by_cases].
  apply (covered_less _ _ _ _ (covered_area _ _ area_zero (fun _ => Rle_refl 0))); intros; by_cases.
Qed.

Lemma close_le f v d g w e : Close f v d -> Close g w e -> (forall x, f x <= g x) -> v - d <= w + e.
Proof.
  intros (p & Ap & Cp) (q & Aq & Cq) below. enough (v + -1 * w <= d + 1 * e) by lra.
  apply (area_covered _ _ _ (area_sum _ _ _ _ _ Ap Aq)).
  apply (covered_less _ _ _ _ (covered_sum _ _ 1 _ _ Rle_0_1 Cp Cq)); [intros x; specialize (below x) |];
    by_cases.
Qed.

Lemma close_has f v w e : HasIntegral f v -> Close f w e -> Rabs (w - v) <= e.
Proof.
  intros has close. apply le_epsilon. intros d ?. destruct (has (d / 2)) as (u & near & ?); [lra |].
  pose proof (close_le _ _ _ _ _ _ close near (fun _ => Rle_refl _)).
  pose proof (close_le _ _ _ _ _ _ near close (fun _ => Rle_refl _)). by_cases.
Qed.

Lemma has_le f v g w : HasIntegral f v -> HasIntegral g w -> (forall x, f x <= g x) -> v <= w.
Proof.
  intros Hf Hg below. apply le_epsilon. intros e ?.
  destruct (Hf (e / 4)) as (a & Ca & ?), (Hg (e / 4)) as (b & Cb & ?); try lra.
  pose proof (close_le _ _ _ _ _ _ Ca Cb below). by_cases.
Qed.

Lemma has_lebesgue f : Summable f -> HasIntegral f (lebesgue f).
Proof. apply epsilon_spec. Qed.

Lemma lebesgue_is f v : HasIntegral f v -> lebesgue f = v.
Proof.
  intros has. pose proof (has_lebesgue f (ex_intro _ v has)).
  apply Rle_antisym; apply (has_le f _ f); auto using Rle_refl.
Qed.

Lemma has_sum f c g v w :
  HasIntegral f v -> HasIntegral g w -> HasIntegral (fun x => f x + c * g x) (v + c * w).
Proof.
  intros Hf Hg e ?. pose proof (Rabs_pos c) as sign. set (d := e / (1 + Rabs c)).
  assert (d * (1 + Rabs c) = e) by (unfold d; field; lra). clearbody d.
  assert (triangle : forall a b p q, Rabs (a + c * b - (p + c * q)) <= Rabs (a - p) + Rabs c * Rabs (b - q)).
  { intros. rewrite <- Rabs_mult. by_cases. }
  destruct (Hf d) as (a & (p & Ap & Cp) & ?), (Hg d) as (b & (q & Aq & Cq) & ?); try nra.
  exists (a + c * b). split; [eexists; split; [exact (area_sum _ c _ _ _ Ap Aq) |] |].
  - apply (covered_less _ _ _ _ (covered_sum _ _ _ _ _ sign Cp Cq)); [intros; apply triangle | lra].
  - eapply Rle_trans; [apply triangle | nra].
Qed.

Lemma has_scale c f v : HasIntegral f v -> HasIntegral (fun x => c * f x) (c * v).
Proof.
  intros has. apply (has_same _ _ _ _ (has_sum _ c _ _ _ (has_area _ _ area_zero) has)); intros; ring.
Qed.

Lemma has_moved s t f v : s <> 0 -> HasIntegral f v -> HasIntegral (moved s t f) v.
Proof.
  intros nonzero has e small. destruct (has e small) as (w & (g & Ag & Cg) & ?).
  exists w. split; [exists (moved s t g); split; [now apply area_moved |] | easy].
  apply (covered_less _ _ _ _ (covered_moved s t _ _ nonzero Cg)); [intros x | lra].
  unfold moved. rewrite <- Rmult_minus_distr_l, Rabs_mult, Rabs_Rabsolu. lra.
Qed.

Lemma summable_close f : (forall e, 0 < e -> exists w, Close f w e) -> Summable f.
Proof.
  intros close. set (lower y := exists w e, Close f w e /\ y = w - e).
  assert (upper : forall w e, Close f w e -> is_upper_bound lower (w + e)).
  { intros w e near y (v & d & near' & ->). exact (close_le _ _ _ _ _ _ near' near (fun _ => Rle_refl _)). }
  destruct (close 1 Rlt_0_1) as [u first].
  destruct (completeness lower) as [v [above least]]; [eexists; eauto | now exists (u - 1), u, 1 |].
  exists v. intros e [w near]%close. exists w. split; [easy |].
  enough (w - e <= v <= w + e) by by_cases. split; [apply above; now exists w, e | auto].
Qed.

Lemma close_abs f v e :
  Close f v e -> exists g w, Area g w /\ (forall x, 0 <= g x) /\ Covered (fun x => Rabs (Rabs (f x) - g x)) e.
Proof.
  intros (g & [w Ag]%area_abs & Cg). exists (fun x => Rabs (g x)), w.
  split; [easy | split; [intros; apply Rabs_pos |]].
  apply (covered_less _ _ _ _ Cg); intros; by_cases.
Qed.

Lemma summable_abs f : Summable f -> Summable (fun x => Rabs (f x)).
Proof.
  intros [v has]. apply summable_close. intros e (_ & (g & w & ? & _ & ?)%close_abs & _)%has. now exists w, g.
Qed.

Lemma summable_sum f c g : Summable f -> Summable g -> Summable (fun x => f x + c * g x).
Proof. intros [v ?] [w ?]. eexists. apply has_sum; eassumption. Qed.

Lemma summable_scale c f : Summable f -> Summable (fun x => c * f x).
Proof. intros [v ?]. eexists. apply has_scale; eassumption. Qed.

Lemma summable_max f g : Summable f -> Summable g -> Summable (fun x => Rmax (f x) (g x)).
Proof.
  intros Sf Sg.
  apply (same_function _ (fun x => / 2 * (f x + 1 * g x + 1 * Rabs (f x + -1 * g x)))); [| intros; by_cases].
  auto using summable_scale, summable_sum, summable_abs.
Qed.

Lemma has_covered f v e : HasIntegral f v -> (forall x, 0 <= f x) -> 0 < e -> Covered f (v + e).
Proof.
  intros has sign ?. destruct (has (e / 2)) as (_ & (g & w & Ag & Pg & Cg)%close_abs & _); [lra |].
  assert (near : Covered (fun x => Rabs (f x - g x)) (e / 2)).
  { apply (covered_less _ _ _ _ Cg); [intros x; specialize (sign x) |]; by_cases. }
  assert (Rabs (w - v) <= e / 2) by (apply (close_has _ _ _ _ has); now exists g).
  apply (covered_less _ _ _ _ (covered_sum _ _ 1 _ _ Rle_0_1 (covered_area _ _ Ag Pg) near)); intros;
    by_cases.
Qed.

Lemma covered_gap fs vs f v e :
  (forall n, HasIntegral (fs n) (vs n)) -> (forall n x, fs n x <= fs (S n) x) ->
  (forall x, Un_cv (fun n => fs n x) (f x)) -> (forall n, vs n <= v) -> 0 < e ->
  Covered (fun x => f x - fs O x) (v - vs O + e).
Proof.
  intros has rises cv below ?. assert (half : forall n, 0 < (/ 2) ^ n) by (intros; apply pow_lt; lra).
  apply (covered_series (fun k x => fs (S k) x + -1 * fs k x)
    (fun k => vs (S k) + -1 * vs k + e * (/ 2) ^ S k)).
  - intros k.
    apply has_covered; [now apply has_sum | intros x; specialize (rises k x); lra |
      now apply Rmult_lt_0_compat].
  - intros n. replace (partial _ n) with (vs (S n) - vs O + e - e * (/ 2) ^ S n).
    + specialize (below (S n)). specialize (half (S n)). nra.
    + induction n; cbn [partial]; [| rewrite <- IHn]; cbn; lra.
  - intros x y ?. destruct (cv x (f x - fs O x - y)) as [n near]; [lra |]. exists n.
    specialize (near (S n) ltac:(lia)).
    replace (partial _ n) with (fs (S n) x - fs O x); [unfold R_dist in *; by_cases |].
    clear near. induction n; cbn [partial]; [| rewrite <- IHn]; lra.
Qed.

Theorem monotone_convergence fs vs f g :
  (forall n, HasIntegral (fs n) (vs n)) -> Summable g -> (forall n x, fs n x <= fs (S n) x <= g x) ->
  (forall x, Un_cv (fun n => fs n x) (f x)) -> exists v, HasIntegral f v /\ Un_cv vs v.
Proof.
  intros has [w Hg] rises cv.
  assert (growing : Un_growing vs) by (intros n; apply (has_le _ _ _ _ (has _) (has _)), rises).
  destruct (growing_cv vs growing) as [v tends].
  { exists w. intros _ [n ->]. apply (has_le _ _ _ _ (has _) Hg). intros x. specialize (rises n x). lra. }
  exists v. split; [intros e ? | easy]. destruct (tends (e / 3)) as [N near]; [lra |].
  specialize (near N (le_n N)). unfold R_dist in near.
  destruct (has N (e / 3)) as (u & (p & Ap & Cp) & ?); [lra |].
  assert (gap : Covered (fun x => f x - fs N x) (v - vs N + e / 3)).
  { apply (covered_gap (fun n => fs (n + N)%nat) (fun n => vs (n + N)%nat)); auto using growing_ineq;
      [intros; apply rises | intros x; exact (CV_shift' _ N _ (cv x)) | lra]. }
  exists u. split; [exists p; split; [easy |] | by_cases].
  apply (covered_less _ _ _ _ (covered_sum _ _ 1 _ _ Rle_0_1 gap Cp)); [intros x | by_cases].
  pose proof (growing_ineq (fun n => fs n x) _ (fun n => proj1 (rises n x)) (cv x) N). cbn in *. by_cases.
Qed.

Fixpoint highest (u : nat -> R) (m : nat) : R := match m with O => u O | S k => Rmax (highest u k) (u m) end.

Lemma highest_above u m : u m <= highest u m.
Proof. destruct m; cbn; by_cases. Qed.

Lemma highest_below u c m : (forall k, u k <= c) -> highest u m <= c.
Proof. intros. induction m; cbn; auto using Rmax_lub. Qed.

Lemma summable_supremum fs g :
  (forall n, Summable (fs n)) -> Summable g -> (forall n x, fs n x <= g x) ->
  exists top, Summable top /\ forall x c, top x <= c <-> forall n, fs n x <= c.
Proof.
  intros each Sg below. set (hs m x := highest (fun n => fs n x) m).
  assert (rises : forall x, Un_growing (fun m => hs m x)) by (intros x m; apply Rmax_l).
  assert (under : forall m x, hs m x <= g x) by (intros; now apply highest_below).
  destruct (choice (fun x => Un_cv (fun m => hs m x))) as [top cv].
  { intros x. destruct (growing_cv _ (rises x)); [exists (g x); now intros _ [m ->] | eauto]. }
  exists top. split.
  - destruct (monotone_convergence hs (fun m => lebesgue (hs m)) top g) as (v & ? & _); auto;
      [| | now exists v].
    + intros m. apply has_lebesgue. induction m; [apply each | now apply summable_max].
    + intros. split; [apply rises | auto].
  - intros x c. split; [intros ? n | intros; apply (cv_below _ _ _ (cv x)); intros; now apply highest_below].
    pose proof (highest_above (fun n => fs n x) n). pose proof (growing_ineq _ _ (rises x) (cv x) n).
    unfold hs in *. lra.
Qed.

(** Half of dominated convergence, from the suprema of the tails. *)
Lemma fatou fs vs f g :
  (forall n, HasIntegral (fs n) (vs n)) -> Summable g -> (forall n x, Rabs (fs n x) <= g x) ->
  (forall x, Un_cv (fun n => fs n x) (f x)) ->
  exists v, HasIntegral f v /\ forall e, 0 < e -> Eventually (fun n => vs n < v + e).
Proof.
  intros has Sg below cv.
  destruct (choice _ (fun n => summable_supremum (fun k => fs (k + n)%nat) g
    (fun k => ex_intro _ _ (has _)) Sg
    (fun k x => Rle_trans _ _ _ (Rle_abs _) (below _ x)))) as [tops spec].
  assert (above : forall n k x, fs (k + n)%nat x <= tops n x) by (intros; now apply spec, Rle_refl).
  assert (Htop : forall n, HasIntegral (tops n) (lebesgue (tops n))) by (intros; apply has_lebesgue, spec).
  destruct (monotone_convergence (fun n x => -1 * tops n x) _ (fun x => -1 * f x) g
    (fun n => has_scale _ _ _ (Htop n)) Sg)
    as (v & Hf & tends).
  - intros n x. pose proof (above (S n) O x). pose proof (below (S n) x). cbn in *.
    enough (tops (S n) x <= tops n x) by by_cases. apply spec. intros k. rewrite Nat.add_succ_r.
    apply (above n (S k)).
  - intros x. apply CV_mult; [apply cv_const |]. intros e ?. destruct (cv x (e / 2)) as [N near]; [lra |].
    exists N. intros n late. pose proof (above n O x). pose proof (near n late). unfold R_dist in *. cbn in *.
    enough (tops n x <= f x + e / 2) by by_cases. apply spec. intros k.
    specialize (near (k + n)%nat ltac:(lia)). by_cases.
  - exists (-1 * v). split; [apply (has_same _ _ _ _ (has_scale (-1) _ _ Hf)); intros; ring |].
    intros e [N near]%tends. exists N. intros n ?%near.
    pose proof (has_le _ _ _ _ (has n) (Htop n) (above n O)). unfold R_dist in *. by_cases.
Qed.

Theorem dominated_convergence fs vs f g :
  (forall n, HasIntegral (fs n) (vs n)) -> Summable g -> (forall n x, Rabs (fs n x) <= g x) ->
  (forall x, Un_cv (fun n => fs n x) (f x)) -> exists v, HasIntegral f v /\ Un_cv vs v.
Proof.
  intros has Sg below cv. destruct (fatou fs vs f g) as (v & Hf & upper); auto.
  destruct (fatou _ _ (fun x => -1 * f x) g (fun n => has_scale (-1) _ _ (has n))) as (w & Hf' & lower);
    auto using CV_mult, cv_const; [intros n x; specialize (below n x); by_cases |].
  assert (w = -1 * v) by now rewrite <- (lebesgue_is _ _ Hf'), (lebesgue_is _ _ (has_scale (-1) _ _ Hf)).
  exists v. split; [easy |]. intros e small.
  apply (filter_both (F := Eventually) _ _ _ (upper e small) (lower e small)). unfold R_dist. intros.
  by_cases.
Qed.

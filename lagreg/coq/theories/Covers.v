(** The first half of Lebesgue's integral, after Daniell and Stone: Riemann's integral of continuous functions
    that vanish far out, and the upper bounds that rising sequences of these give for any function. *)

From Coq Require Import IndefiniteDescription.
From Coquelicot Require Import Hierarchy Continuity RInt.
From Lagreg Require Export Compactness.

Implicit Types f g : R -> R.

Lemma continuity_lattice : Lattice continuity.
Proof.
  split; intros; [reg | now apply continuity_plus, continuity_scal |
    now apply (continuity_comp _ Rabs), Rcontinuity_abs].
Qed.

Lemma riemann_exists f a b : continuity f -> is_RInt f a b (RInt f a b).
Proof.
  intros continuous. apply (RInt_correct f), (ex_RInt_continuous f). intros.
  apply continuity_pt_filterlim, continuous.
Qed.

Lemma riemann_split f a b c : continuity f -> RInt f a c = RInt f a b + RInt f b c :> R.
Proof. intros. symmetry. apply (RInt_Chasles f); eexists; now apply riemann_exists. Qed.

Lemma riemann_small f a b c :
  continuity f -> a <= b -> (forall x, a <= x <= b -> Rabs (f x) <= c) -> Rabs (RInt f a b) <= (b - a) * c.
Proof. intros. apply abs_RInt_le_const; auto. eexists. now apply riemann_exists. Qed.

(** f is continuous, vanishes far out, and has the integral v. *)
Definition Area f (v : R) : Prop :=
  continuity f /\ exists far, 0 <= far /\ (forall x, far <= Rabs x -> f x = 0) /\
  forall a b, a <= - far -> far <= b -> is_RInt f a b v.

Lemma area_between f a b : continuity f -> (forall x, x <= a \/ b <= x -> f x = 0) -> Area f (RInt f a b).
Proof.
  intros continuous vanishes. split; [easy |]. exists (Rabs a + Rabs b).
  split; [by_cases | split; [intros; apply vanishes; by_cases |]].
  intros low high ? ?. replace (RInt f a b) with (RInt f low high); [now apply riemann_exists |].
  rewrite (riemann_split f low a high), (riemann_split f a b high) by easy.
  enough (Rabs (RInt f low a) <= (a - low) * 0 /\ Rabs (RInt f b high) <= (high - b) * 0)
    by (cbn in *; by_cases).
  split; (apply riemann_small; [easy | by_cases | intros; rewrite vanishes; by_cases]).
Qed.

Lemma area_zero : Area (fun _ => 0) 0.
Proof.
  generalize (area_between (fun _ => 0) 0 0). rewrite RInt_point. intros area. apply area; [reg | easy].
Qed.

Lemma area_sum f c g v w : Area f v -> Area g w -> Area (fun x => f x + c * g x) (v + c * w).
Proof.
  intros (Cf & p & ? & f0 & If) (Cg & q & ? & g0 & Ig). split; [now apply continuity_lattice |].
  exists (p + q). split; [lra | split; intros]; [rewrite f0, g0; lra |].
  apply (is_RInt_plus f (fun x => c * g x) a b v (c * w)), (is_RInt_scal g a b c w); [apply If | apply Ig];
    lra.
Qed.

Lemma area_abs f v : Area f v -> exists w, Area (fun x => Rabs (f x)) w.
Proof.
  intros (Cf & p & ? & f0 & _). eexists. apply (area_between _ (- p) p); [now apply continuity_lattice |].
  intros. rewrite f0; by_cases.
Qed.

(** A change of variable that keeps integrals. *)
Definition moved (s t : R) f (x : R) : R := Rabs s * f (s * x + t).

Lemma area_moved s t f v : s <> 0 -> Area f v -> Area (moved s t f) v.
Proof.
  intros nonzero (Cf & p & ? & f0 & If). unfold moved.
  split; [apply (continuity_scal (fun x => f (s * x + t))), (continuity_comp (fun x => s * x + t));
    [reg | easy] |].
  pose proof (Rabs_pos_lt s nonzero). pose proof (Rabs_pos t). set (q := (p + Rabs t) / Rabs s).
  assert (size : Rabs s * q = p + Rabs t) by (unfold q; field; lra). clearbody q.
  exists q. split; [nra | split].
  - intros x ?. assert (p + Rabs t <= Rabs (s * x)) by (rewrite Rabs_mult; nra).
    rewrite f0; [ring | by_cases].
  - intros a b ? ?. destruct (Rle_dec 0 s).
    + rewrite (Rabs_pos_eq s) in * by easy. apply (is_RInt_comp_lin f), If; by_cases; nra.
    + rewrite (Rabs_left s) in * by lra. replace v with (- - v) by ring.
      apply (is_RInt_ext (fun x => - (s * f (s * x + t)))); [intros; cbn; ring |].
      apply (is_RInt_opp (fun x => s * f (s * x + t))), (is_RInt_comp_lin f), (is_RInt_swap f), If; by_cases;
        nra.
Qed.

(** The functions gs rise from 0 to f or beyond, and their areas are at most c. *)
Record Cover (gs : nat -> R -> R) f (c : R) : Prop := {
  cover_area n : exists v, Area (gs n) v /\ v <= c;
  cover_sign n x : 0 <= gs n x;
  cover_rises m n x : (m <= n)%nat -> gs m x <= gs n x;
  cover_reaches x y : y < f x -> exists n, y < gs n x
}.

(** The upper integral of f is at most c. *)
Definition Covered f (c : R) : Prop := exists gs, Cover gs f c.

Lemma covered_less f c g d : Covered f c -> (forall x, g x <= f x) -> c <= d -> Covered g d.
Proof.
  intros (gs & [area sign rises reaches]) below ?. exists gs. split; auto.
  - intros n. destruct (area n) as (v & ? & ?). exists v. split; [easy | lra].
  - intros x y ?. apply reaches. specialize (below x). lra.
Qed.

Lemma covered_area f v : Area f v -> (forall x, 0 <= f x) -> Covered f v.
Proof. intros. exists (fun _ => f). split; eauto using Rle_refl. now exists O. Qed.

Lemma cover_sum gs f c k hs g d :
  0 <= k -> Cover gs f c -> Cover hs g d ->
  Cover (fun n x => gs n x + k * hs n x) (fun x => f x + k * g x) (c + k * d).
Proof.
  intros ? [area sign rises reaches] [area' sign' rises' reaches']. split.
  - intros n. destruct (area n) as (v & ? & ?), (area' n) as (w & ? & ?).
    exists (v + k * w). split; [now apply area_sum | nra].
  - intros n x. specialize (sign n x). specialize (sign' n x). nra.
  - intros m n x later. specialize (rises m n x later). specialize (rises' m n x later). nra.
  - intros x y ?. set (e := (f x + k * g x - y) / (1 + k)).
    assert (e * (1 + k) = f x + k * g x - y) by (unfold e; field; lra). clearbody e.
    destruct (reaches x (f x - e)) as [m ?], (reaches' x (g x - e)) as [n ?]; try nra. exists (m + n)%nat.
    specialize (rises m (m + n)%nat x ltac:(lia)). specialize (rises' n (m + n)%nat x ltac:(lia)). nra.
Qed.

Lemma covered_sum f c k g d :
  0 <= k -> Covered f c -> Covered g d -> Covered (fun x => f x + k * g x) (c + k * d).
Proof. intros ? [gs ?] [hs ?]. eexists. apply cover_sum; eassumption. Qed.

Fixpoint partial (u : nat -> R) (n : nat) : R := match n with O => u O | S m => partial u m + 1 * u n end.

Lemma covered_series (fs : nat -> R -> R) cs f c :
  (forall k, Covered (fs k) (cs k)) -> (forall n, partial cs n <= c) ->
  (forall x y, y < f x -> exists n, y < partial (fun k => fs k x) n) -> Covered f c.
Proof.
  intros [gs each]%functional_choice total reaches. set (G m n x := partial (fun k => gs k n x) m).
  assert (covers : forall m, Cover (G m) (fun x => partial (fun k => fs k x) m) (partial cs m)).
  { induction m; [apply each | exact (cover_sum _ _ _ 1 _ _ _ Rle_0_1 IHm (each (S m)))]. }
  assert (rises : forall m m' n n' x, (m <= m')%nat -> (n <= n')%nat -> G m n x <= G m' n' x).
  { intros m m' n n' x more ?. induction more as [| m']; [now apply (covers m) |].
    pose proof (cover_sign _ _ _ (each (S m')) n' x). unfold G in *. cbn. lra. }
  exists (fun n => G n n). split; auto.
  - intros n. destruct (cover_area _ _ _ (covers n) n) as (v & ? & ?). exists v. specialize (total n).
    split; [easy | lra].
  - intros n. apply (covers n).
  - intros x y [m below]%reaches. destruct (cover_reaches _ _ _ (covers m) x y below) as [n ?].
    exists (m + n)%nat. eapply Rlt_le_trans; [eassumption | apply rises; lia].
Qed.

Lemma covered_moved s t f c : s <> 0 -> Covered f c -> Covered (moved s t f) c.
Proof.
  intros nonzero (gs & [area sign rises reaches]). pose proof (Rabs_pos_lt s nonzero).
  exists (fun n => moved s t (gs n)). split.
  - intros n. destruct (area n) as (v & ? & ?). exists v. auto using area_moved.
  - intros. apply Rmult_le_pos; [lra | auto].
  - intros. apply Rmult_le_compat_l; [lra | auto].
  - unfold moved. intros x y ?. assert (Rabs s * (y / Rabs s) = y) by (field; lra).
    destruct (reaches (s * x + t) (y / Rabs s)) as [n ?]; [| exists n]; nra.
Qed.

(** By Dini's argument, a cover is no smaller than an area beneath it. *)
Lemma area_covered f v c : Area f v -> Covered f c -> v <= c.
Proof.
  intros (Cf & p & ? & f0 & If) (gs & [area sign rises reaches]). apply le_epsilon. intros e ?.
  set (d := e / (2 * p + 1)). assert (d * (2 * p + 1) = e) by (unfold d; field; lra). clearbody d.
  destruct (compact_interval (- p) p ltac:(lra) _ Eventually (fun q => f (snd q) <= gs (fst q) (snd q) + d) _)
    as [n all].
  { intros x _. destruct (reaches x (f x - d)) as [n above]; [nra |]. destruct (area n) as (_ & [Cg _] & _).
    exists (fun m => (n <= m)%nat). eexists. split; [now exists n | split].
    - apply (tends_compose (Near x) x (fun y => gs n y - f y) _ (tends_itself x))
        with (e := gs n x - f x + d);
        [now apply continuity_minus | lra].
    - cbn. intros m y later ?. specialize (rises n m y later). by_cases. }
  destruct (area n) as (w & (Cg & q & ? & _ & Ig) & ?). specialize (all n (le_n n)). cbn in all.
  assert (w = RInt (gs n) (- p - q) (p + q)) as whole by (symmetry; apply (is_RInt_unique (gs n)), Ig; lra).
  rewrite (riemann_split _ _ (- p)), (riemann_split _ (- p) p) in whole by easy.
  assert (outer : forall a b, a <= b -> 0 <= RInt (gs n) a b).
  { intros. apply RInt_ge_0; auto. eexists. now apply riemann_exists. }
  pose proof (outer (- p - q) (- p) ltac:(lra)). pose proof (outer p (p + q) ltac:(lra)).
  enough (v <= RInt (gs n) (- p) p + (p - - p) * d) by nra.
  apply (is_RInt_le f (fun x => gs n x + d) (- p) p); [lra | apply If; lra | | intros; apply all; lra].
  exact (is_RInt_plus (gs n) _ _ _ _ _ (riemann_exists _ _ _ Cg) (is_RInt_const (- p) p d)).
Qed.

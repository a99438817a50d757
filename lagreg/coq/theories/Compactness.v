(** Filters, and compact sets: intervals, their products and their continuous images. *)

From Coq Require Import Classical.
From Lagreg Require Export Spaces.

Lemma filter_weaker {I} F `{Filter I F} (P Q : I -> Prop) : F P -> (forall i, P i -> Q i) -> F Q.
Proof. intros FP weaker. apply (filter_both P P); auto. Qed.

Definition Eventually (P : nat -> Prop) : Prop := exists N, forall n, (N <= n)%nat -> P n.

Definition Both {I J} (F : (I -> Prop) -> Prop) (G : (J -> Prop) -> Prop) (P : I * J -> Prop) : Prop :=
  exists A B, F A /\ G B /\ forall i j, A i -> B j -> P (i, j).

#[export] Instance near_filter {X} `{Space X} (x : X) : Filter (Near x).
Proof. split; [apply near_always | apply near_both]. Qed.

#[export] Instance eventually_filter : Filter Eventually.
Proof.
  split; [now exists O |]. intros P Q S [M p] [N q] both. exists (M + N)%nat.
  intros. apply both; [apply p | apply q]; lia.
Qed.

#[export] Instance both_filter {I J} F G `{Filter I F} `{Filter J G} : Filter (Both F G).
Proof.
  split.
  - intros P all. exists (fun _ => True), (fun _ => True). repeat split; auto; now apply filter_always.
  - intros P Q S (A & B & FA & GB & p) (A' & B' & FA' & GB' & q) both.
    exists (fun i => A i /\ A' i), (fun j => B j /\ B' j).
    repeat split; [now apply (filter_both A A') | now apply (filter_both B B') | intuition].
Qed.

Lemma both_first {I J} (F : (I -> Prop) -> Prop) G `{Filter J G} (P : I -> Prop) :
  F P -> Both F G (fun p => P (fst p)).
Proof. intros FP. exists P, (fun _ => True). repeat split; auto. now apply filter_always. Qed.

Lemma both_second {I J} F (G : (J -> Prop) -> Prop) `{Filter I F} (P : J -> Prop) :
  G P -> Both F G (fun p => P (snd p)).
Proof. intros GP. exists (fun _ => True), P. repeat split; auto. now apply filter_always. Qed.

Lemma near_here {X} `{Space X} (x : X) P : Near x P -> P x.
Proof. induction 1; auto. by_cases. Qed.

Lemma near_line (x : R) P : Near x P -> exists d, 0 < d /\ forall y, Rabs (y - x) < d -> P y.
Proof.
  induction 1 as [| k e | P Q S _ (d & ? & p) _ (e & ? & q) both].
  - exists 1. auto with real.
  - now exists e.
  - exists (Rmin d e). split; [by_cases |]. intros. apply both; [apply p | apply q]; by_cases.
Qed.

Lemma near_along {I X} F `{Filter I F} `{Space X} o (u : I -> X) P :
  (forall k, Tends F o (fun i => coordinate k (u i))) -> Near (u o) P -> F (fun i => P (u i)).
Proof.
  intros each. induction 1 as [| k e | P Q S _ p _ q both];
    [now apply filter_always | now apply each | apply (filter_both _ _ _ p q); auto].
Qed.

Lemma tends_coordinate {X} `{Space X} (x : X) k : Tends (Near x) x (coordinate k).
Proof. intros e. apply near_coordinate. Qed.

Lemma tends_itself (x : R) : Tends (Near x) x (fun y => y).
Proof. exact (@tends_coordinate R line x tt). Qed.

Lemma tends_first {I J} F G `{Filter J G} (o : I) (y : J) f :
  Tends F o f -> Tends (Both F G) (o, y) (fun p => f (fst p)).
Proof. intros tends e small. exact (both_first F G _ (tends e small)). Qed.

Lemma tends_second {I J} F G `{Filter I F} (o : I) (y : J) f :
  Tends G y f -> Tends (Both F G) (o, y) (fun p => f (snd p)).
Proof. intros tends e small. exact (both_second F G _ (tends e small)). Qed.

(** What holds eventually near each point of D holds eventually on all of D. *)
Definition Compact {X} `{Space X} (D : X -> Prop) : Prop :=
  forall I (F : (I -> Prop) -> Prop) (Q : I * X -> Prop), Filter F ->
  (forall x, D x -> Both F (Near x) Q) -> F (fun i => forall x, D x -> Q (i, x)).

Lemma compact_same {X} `{Space X} (D E : X -> Prop) : Compact D -> (forall x, E x <-> D x) -> Compact E.
Proof.
  intros compact same I F Q ? local. eapply (filter_weaker F); [apply (compact I F Q _) |].
  - intros. now apply local, same.
  - cbn. intros i all x ?%same. auto.
Qed.

Lemma compact_point {X} `{Space X} (a : X) : Compact (fun x => x = a).
Proof.
  intros I F Q ? local. destruct (local a eq_refl) as (A & B & FA & ?%near_here & q).
  apply (filter_weaker F _ _ FA). intros i ? x ->. auto.
Qed.

Lemma compact_interval (a b : R) : a <= b -> Compact (fun x => a <= x <= b).
Proof.
  intros ordered I F Q ? local. set (good t := t <= b /\ F (fun i => forall x, a <= x < t -> Q (i, x))).
  assert (start : good a) by (split; [easy | apply filter_always; intros; lra]).
  destruct (completeness good) as [s [above least]]; [exists b; now intros t [] | now exists a |].
  assert (a <= s <= b) by (split; [now apply above | apply least; now intros t []]).
  destruct (local s) as (A & B & FA & (d & ? & near)%near_line & q); [easy |].
  assert (exists t, good t /\ s - d < t) as (t & [_ Ft] & ?).
  { apply NNPP. intros none. enough (s <= s - d) by lra. apply least. intros t ?. apply Rnot_lt_le. eauto. }
  assert (further : F (fun i => forall x, a <= x < s + d -> Q (i, x))).
  { apply (filter_both _ _ _ FA Ft). intros i ? before x ?.
    destruct (Rlt_dec x t); [apply before; lra | apply q, near; by_cases]. }
  destruct (Rle_dec (s + d) b); [enough (s + d <= s) by lra; now apply above |].
  apply (filter_weaker F _ _ further). intros i all x ?. apply all. lra.
Qed.

Lemma compact_pairs {X Y} `{Space X} `{Space Y} (D : X -> Prop) (E : Y -> Prop) :
  Compact D -> Compact E -> Compact (fun p => D (fst p) /\ E (snd p)).
Proof.
  intros CD CE I F Q ? local.
  eapply (filter_weaker F); [apply (CD I F (fun p => forall y, E y -> Q (fst p, (snd p, y))) _) |];
    [intros x Dx | cbn; intros i all [x y] []; auto].
  apply (CE _ (Both F (Near x)) (fun p => Q (fst (fst p), (snd (fst p), snd p))) _). intros y Ey.
  destruct (local (x, y)) as (A & B & FA & near & q); [easy |].
  apply (near_along (Both (Near x) (Near y)) (x, y) (fun p => p)) in near as (M & N & ? & ? & inside).
  - exists (fun p => A (fst p) /\ M (snd p)), N. repeat split; [now exists A, M | easy | cbn; intuition].
  - intros [k | k]; [apply (tends_first _ _ _ _ (coordinate k)) |
      apply (tends_second _ _ _ _ (coordinate k))];
      apply tends_coordinate.
Qed.

Lemma compact_image {X Y} `{Space X} `{Space Y} (D : X -> Prop) (u : X -> Y) :
  Compact D -> (forall x k, Tends (Near x) x (fun x => coordinate k (u x))) ->
  Compact (fun y => exists x, D x /\ y = u x).
Proof.
  intros CD continuous I F Q ? local.
  eapply (filter_weaker F); [apply (CD I F (fun p => Q (fst p, u (snd p))) _) |];
    [intros x Dx | cbn; intros i all y (x & ? & ->); auto].
  destruct (local (u x)) as (A & B & FA & near & q); [eauto |].
  exists A, (fun x => B (u x)). repeat split; cbn; auto. now apply (near_along (Near x) x).
Qed.

Lemma compact_bounded {X} `{Space X} (D : X -> Prop) f :
  Compact D -> (forall x, D x -> Tends (Near x) x f) -> Bounded D f.
Proof.
  intros CD continuous. destruct (CD _ Eventually (fun p => Rabs (f (snd p)) <= INR (fst p)) _) as [N all].
  - intros x Dx. do 2 eexists. split; [apply (eventually_above (Rabs (f x) + 1)) |].
    split; [apply (continuous x Dx 1 Rlt_0_1) | cbn; intros; by_cases].
  - exists (INR N). now apply all.
Qed.

Lemma tends_compose {I} F `{Filter I F} o (op : R -> R) f :
  Tends F o f -> continuity_pt op (f o) -> Tends F o (fun i => op (f i)).
Proof.
  intros tends continuous e small. destruct (continuous e small) as (d & ? & near).
  apply (filter_weaker F _ _ (tends d ltac:(easy))). intros i ?.
  destruct (Req_dec (f o) (f i)) as [-> |]; [by_cases | now apply near].
Qed.

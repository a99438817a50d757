(** The laws of a point, of a coin, of independent coordinates, and of one draw after another. *)

From Coq Require Import Classical.
From Lagreg Require Export Mixtures Spaces.

Lemma point_is_law {X : Type} (a : X) : IsLaw (fun x => x = a) (fun _ => True) (fun f => f a).
Proof. repeat split; auto. Qed.

Definition Point {X : Type} (a : X) : Law X := Build_Law _ _ _ _ (point_is_law a).

Lemma bernoulli_is_law (chance : R) :
  IsLaw (fun x => x = 0 /\ chance < 1 \/ x = 1 /\ 0 < chance) (fun _ => True)
    (fun f => Rmin 1 (Rmax 0 chance) * f 1 + (1 - Rmin 1 (Rmax 0 chance)) * f 0).
Proof.
  set (p := Rmin 1 _). set (outcome := fun x : R => _ \/ _).
  assert (cases : p = 0 /\ outcome 0 \/ p = 1 /\ outcome 1 \/ 0 < p < 1 /\ outcome 0 /\ outcome 1)
    by (unfold p, outcome; by_cases).
  clearbody p outcome. split; try (intros; ring).
  - now split.
  - intros f g same. pose proof (same 0). pose proof (same 1). intuition nra.
  - intros c f above. pose proof (above 0). pose proof (above 1). intuition nra.
  - intros f above. pose proof (above 0). pose proof (above 1). intuition nra.
  - intros fs f _ _ _ _ cv. split; [easy |].
    assert (each : forall w x, w = 0 \/ outcome x -> Un_cv (fun n => w * fs n x) (w * f x)).
    { intros w x [-> | ?]; [apply cv_eventually; exists O; intros; ring | auto using CV_mult, cv_const]. }
    apply CV_plus; apply each; intuition lra.
Qed.

(** 1 with this chance, and otherwise 0. *)
Definition Bernoulli (chance : R) : Law R := Build_Law _ _ _ _ (bernoulli_is_law chance).

Definition updated (i : Z) (t : R) (x : Z -> R) : Z -> R := fun k => If (IZR k = IZR i) t (x k).

(** Coordinate i is drawn from M, independently of the others, which come from L. *)
Definition Extended (L : Law (Z -> R)) (i : Z) (M : Law R) : Law (Z -> R) :=
  Image (fun p => updated i (snd p) (fst p)) (Pair L M).

Fixpoint first_coordinates (n : nat) (K : Z -> Law R) : Law (Z -> R) :=
  match n with
  | O => Point (fun _ => 0)
  | S fewer => Extended (first_coordinates fewer K) (Z.of_nat n) (K (Z.of_nat n))
  end.

(** Independent coordinates 1, ..., n with laws K 1, ..., K n. All other coordinates are 0.
    A function is integrable if it is jointly measurable, and the iterated mean of its absolute value exists
    with every inner mean, not only with almost every one. *)
Definition Product (n : Z) (K : Z -> Law R) : Law (Z -> R) := first_coordinates (Z.to_nat n) K.

Section Bind.
Context {X Y : Type} `{Space Y} (L : Law X) (K : X -> Law Y).

Definition BoundedBorel (f : Y -> R) : Prop := Borel f /\ Bounded (fun _ => True) f.

(** The law K x depends measurably on x. *)
Definition MeasurableKernel : Prop := forall f, BoundedBorel f -> Measurable L (fun x => Mean (K x) f).

(** What generates the measurable functions of [Bind]: after finitely many outcomes, all that each K x can
    integrate; after a measurable kernel of Borel laws, the Borel functions. Otherwise it is no law in the
    usual sense, and only the constants are measurable. *)
Definition bind_generators : (Y -> R) -> Prop :=
  If (Finite L) (fun f => forall x, Support L x -> Integrable (K x) f)
    (If (forall f, BoundedBorel f -> CanBeMixed L K f) BoundedBorel (fun f => exists c, f = fun _ => c)).

Lemma bind_generates : Generates L K bind_generators.
Proof.
  unfold bind_generators. case_If; [| case_If]; split; auto.
  - split; intros; apply integrables; auto.
  - intros f If. split; [exact If |]. now apply limits_member, finite_integrable.
  - assert (borel : Lattice (@Borel Y _)) by (apply limits_lattice; split; now constructor).
    pose proof (@bounded_lattice Y (fun _ => True)) as bounded. unfold BoundedBorel.
    split; intuition (now apply borel || now apply bounded).
  - split; [intros c | intros f c g [a ->] [b ->] | intros f [a ->]]; now eexists.
  - intros f [c ->]. split; [auto using integrable_const |].
    apply (same_function _ _ _ (measurable_const L c)). intros. apply mean_const.
Qed.

Definition Bind : Law Y := Mixture _ _ _ bind_generates.
End Bind.

Lemma product_none n K : (n < 1)%Z -> Product n K = Point (fun _ => 0).
Proof. intros. unfold Product. now replace (Z.to_nat n) with O by lia. Qed.

Lemma product_last n K : (1 <= n)%Z -> Product n K = Extended (Product (n - 1) K) n (K n).
Proof.
  intros. unfold Product. replace (Z.to_nat n) with (S (Z.to_nat (n - 1))) by lia. cbn [first_coordinates].
  now replace (Z.of_nat _) with n by lia.
Qed.

Lemma extended_mean L i M f : Mean (Extended L i M) f = Mean L (fun x => Mean M (fun t => f (updated i t x))).
Proof. reflexivity. Qed.

Lemma extended_support L i M y :
  Support (Extended L i M) y <-> exists x t, Support L x /\ Support M t /\ y = updated i t x.
Proof.
  split; [intros (p & []%pair_support & ->); eauto | intros (x & t & ? & ? & ->)].
  exists (x, t). now rewrite pair_support.
Qed.

Lemma updated_here i t x : updated i t x i = t.
Proof. now apply If_true. Qed.

Lemma updated_elsewhere i t x k : k <> i -> updated i t x k = x k.
Proof. intros. apply If_false. now intros ?%eq_IZR. Qed.

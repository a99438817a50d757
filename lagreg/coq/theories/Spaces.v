(** Points have real coordinates, which say what is near, what is continuous, and what is a Borel function. *)

From Lagreg Require Export Limits.

Class Space (X : Type) : Type := { Axis : Type; coordinate : Axis -> X -> R }.
Arguments Axis X {Space}.

#[export] Instance line : Space R := {| Axis := unit; coordinate _ x := x |}.
#[export] Instance sequences {X} `{Space X} : Space (Z -> X) :=
  {| Axis := Z * Axis X; coordinate k x := coordinate (snd k) (x (fst k)) |}.
#[export] Instance pairs {X Y} `{Space X} `{Space Y} : Space (X * Y) :=
  {| Axis := Axis X + Axis Y;
     coordinate k p := match k with inl k => coordinate k (fst p) | inr k => coordinate k (snd p) end |}.

Inductive Piecewise {X} `{Space X} : (X -> R) -> Prop :=
| piecewise_coordinate k : Piecewise (coordinate k)
| piecewise_const c : Piecewise (fun _ => c)
| piecewise_sum f c g : Piecewise f -> Piecewise g -> Piecewise (fun x => f x + c * g x)
| piecewise_abs f : Piecewise f -> Piecewise (fun x => Rabs (f x)).

(** The Borel functions are the iterated limits of piecewise linear ones. *)
Definition Borel {X} `{Space X} : (X -> R) -> Prop := Limits (fun _ => True) Piecewise.

(** P holds in a neighbourhood of x, in the product topology. *)
Inductive Near {X} `{Space X} (x : X) : (X -> Prop) -> Prop :=
| near_always (P : X -> Prop) : (forall y, P y) -> Near x P
| near_coordinate k e : 0 < e -> Near x (fun y => Rabs (coordinate k y - coordinate k x) < e)
| near_both (P Q S : X -> Prop) : Near x P -> Near x Q -> (forall y, P y -> Q y -> S y) -> Near x S.

(** "For all i close enough", in some sense. *)
Class Filter {I : Type} (F : (I -> Prop) -> Prop) : Prop := {
  filter_always (P : I -> Prop) : (forall i, P i) -> F P;
  filter_both (P Q S : I -> Prop) : F P -> F Q -> (forall i, P i -> Q i -> S i) -> F S
}.

(** f i tends to f o along F. *)
Definition Tends {I : Type} (F : (I -> Prop) -> Prop) (o : I) (f : I -> R) : Prop :=
  forall e, 0 < e -> F (fun i => Rabs (f i - f o) < e).

(** A curried function follows its arguments if its value tends to the limit when all their coordinates do.
    Integers are discrete, so an integer argument stands still. *)
Class Curried (A : Type) : Type := follows : forall I : Type, ((I -> Prop) -> Prop) -> I -> (I -> A) -> Prop.

#[export] Instance value : Curried R := @Tends.
#[export] Instance of_integer {A} `{Curried A} : Curried (Z -> A) :=
  fun I F o f => forall j, follows I F o (fun i => f i j).
#[export] Instance of_point {X A} `{Space X} `{Curried A} : Curried (X -> A) :=
  fun I F o f => forall u : I -> X,
    (forall k, Tends F o (fun i => coordinate k (u i))) -> follows I F o (fun i => f i (u i)).

(** Continuous in all its arguments together. *)
Definition Continuous {A : Type} `{Curried A} (f : A) : Prop :=
  forall (I : Type) (F : (I -> Prop) -> Prop) (o : I), Filter F -> follows I F o (fun _ => f).

(** What a law is: an expectation in the sense of Daniell.

    Every probability space gives one, so what holds of all laws holds of it. Take for [Support] any set of
    probability 1, for [Integrable] the functions that equal an integrable one there, and for [Mean] the
    expectation. So that every term denotes something, a function that is not integrable has a mean too:
    its value at one point of the support will do. *)

From Lagreg Require Export Limits.

Record IsLaw {X} (support : X -> Prop) (integrable : (X -> R) -> Prop) (mean : (X -> R) -> R) : Prop := {
  (* Constants are integrable, and so are linear combinations and absolute values of integrable functions. *)
  law_lattice : Lattice integrable;
  law_same f g : (forall x, support x -> f x = g x) -> mean f = mean g;
  law_scale c f : mean (fun x => c * f x) = c * mean f;
  law_plus f g : integrable f -> integrable g -> mean (fun x => f x + g x) = mean f + mean g;
  law_above c f : (forall x, support x -> c <= f x) -> c <= mean f;
  law_positive f : (forall x, support x -> 0 < f x) -> 0 < mean f;
  (* Dominated convergence, which is countable additivity. *)
  law_limit (fs : nat -> X -> R) f g :
    (forall n, integrable (fs n)) -> integrable g -> (forall n x, support x -> Rabs (fs n x) <= g x) ->
    (forall x, support x -> Un_cv (fun n => fs n x) (f x)) ->
    integrable f /\ Un_cv (fun n => mean (fs n)) (mean f)
}.

Record Law (X : Type) : Type := {
  Support : X -> Prop;
  Integrable : (X -> R) -> Prop;
  Mean : (X -> R) -> R;
  is_law : IsLaw Support Integrable Mean
}.
Arguments Support {X}.
Arguments Integrable {X}.
Arguments Mean {X}.
Arguments is_law {X}.

(** The measurable functions are the pointwise limits of integrable ones, and limits of those. *)
Definition Measurable {X : Type} (L : Law X) : (X -> R) -> Prop := Limits (Support L) (Integrable L).

(** It has finitely many outcomes, and each has a probability. *)
Definition Finite {X : Type} (L : Law X) : Prop :=
  (exists outcomes : list X, forall x, Support L x -> List.In x outcomes) /\ forall f, Integrable L f.

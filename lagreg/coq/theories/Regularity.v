(** Tactics for the kernel's schemas [bounded_by_parts], [measurable_by_parts] and [continuous_by_parts].

    Each takes the function apart, as kernel/regularity.py does, and looks up what a part needs in the
    hypothesis that the kernel computed. A goal is [C (fun x => term)], where C is [Measurable], [Bounded],
    [Tends] or [FewValued].

    They fail on a moving exponent, [floor], [Largest] or integer quantifier, on a function with two moving
    arguments, on a moving range, and on three nested means over a continuum. *)

From Coq Require Import Classical.
From Lagreg Require Import Derivatives Slopes.
From Lagreg Require Export RegularParts.

(** * Looking up *)

(** It marks the kernel's hypothesis. *)
Definition Given (p : Prop) : Prop := p.

Lemma mark (p : Prop) : p -> Given p.
Proof. easy. Qed.

Lemma given (p q : Prop) : (Given p -> q) -> ~ p \/ q.
Proof. unfold Given. tauto. Qed.

Lemma past (p q : Prop) : p \/ q -> ~ p -> q.
Proof. tauto. Qed.

Lemma past_guard (p q : Prop) : ~ p \/ q -> p -> q.
Proof. tauto. Qed.

Ltac at_hand p :=
  lazymatch p with
  | True => constr:(Logic.I)
  | ~ False => constr:(fun absurd : False => absurd)
  | _ =>
      match goal with
      | fact : ?q |- _ => let _ := match goal with _ => constr_eq p q end in fact
      | inside : Support (Uniform ?a ?b) ?x, proper : ?a < ?b |- _ =>
          lazymatch p with a <= x <= b => constr:(uniform_between a b x inside proper) end
      end
  end.

(** The goal is the fact, or says that a section of the fact's function is continuous. *)
Ltac is_instance fact p :=
  lazymatch goal with
  | |- Continuous ?g =>
      lazymatch p with Continuous _ => idtac end;
      first [ exact fact
            | lazymatch g with
              | fun x => ?f x ?a ?b ?c => section_of (fun x => f x a b) c
              | fun x => ?f x ?a ?b => section_of (fun x => f x a) b
              | fun x => ?f x ?a => section_of f a
              | ?f ?a => first [refine (continuous_at_integer f a _) | refine (continuous_at f a _)]
              end; [is_instance fact p] ]
  | |- _ \/ Integrable ?L ?f => lazymatch p with _ \/ Integrable L f => exact fact end
  | |- ?q => constr_eq p q; exact fact
  end
with section_of f a := first [refine (continuous_before_integer f a _) | refine (continuous_before f a _)].

(** The goal is a part of the fact p, at variables in scope whose guards are at hand. *)
Ltac part_of fact p :=
  lazymatch p with
  | ?q /\ ?r => first [part_of (@proj1 q r fact) q | part_of (@proj2 q r fact) r]
  | forall x : ?T, @?q x =>
      let at_point v := (let r := eval cbv beta in (q v) in part_of (fact v) r) in
      match goal with
      | v : T |- _ => at_point v
      | u : _ -> T, _ : forall k, Tends _ ?o _ |- _ => at_point (u o)
      end
  | ?q \/ ?r =>
      first [ is_instance fact p
            | lazymatch q with
              | ~ ?guard => let holds := at_hand guard in part_of (past_guard guard r fact holds) r
              end
            | let fails := at_hand (~ q) in part_of (past q r fact fails) r
            | lazymatch q with Continuous _ => idtac end;
              let case := fresh in destruct fact as [case | case]; [part_of case q | part_of case r] ]
  | _ => is_instance fact p
  end.

Ltac look_up := cbn [fst snd]; match goal with fact : Given ?p |- _ => part_of (fact : p) p end.

(** Introduces a variable and its guard, with integers as the kernel's formulas have them. *)
Ltac in_range :=
  let j := fresh "j" in let guard := fresh "guard" in
  intros j guard; cbv beta in guard; repeat (rewrite plus_IZR in guard || rewrite mult_IZR in guard).

(** A guard needs some point of the support, even where the goal does not speak of one. *)
Ltac any_point L := let x := fresh "x" in destruct (support_inhabited L) as [x ?].

Ltac finite_law :=
  cbv beta;
  lazymatch goal with
  | |- Finite (Point _) => apply finite_point
  | |- Finite (Bernoulli _) => apply finite_bernoulli
  | |- Finite (Product _ _) => apply finite_product; intro; [finite_law ..]
  | |- Finite (Bind _ _) => apply finite_bind; [| intro]; [finite_law ..]
  | |- Finite (Uniform _ _) => fail
  | _ => look_up
  end.

Ltac compact_law := first [apply compact_uniform | apply compact_product; intro; apply compact_uniform].

Ltac smooth :=
  cbv beta;
  lazymatch goal with
  | |- Smooth _ _ => eapply proj1; eapply Slope_at; [smooth | reflexivity]
  | |- Slope _ _ _ => apply_rule; [smooth ..]
  | |- 0 < _ => apply Rnot_le_lt; look_up
  | |- _ <> 0 => first [look_up | apply Rgt_not_eq, Rnot_le_lt; look_up]
  end.

(** * Taking apart *)

(** Calls [next] on the function and the one argument that moves. A pattern such as ?G may capture the bound
    variable; the branch then fails when it uses G, and the next one is tried. *)
Ltac applied term next :=
  match term with
  | fun x => ?G (@?u x) => next constr:(G) u
  | fun x => ?G (@?u x) ?a => next (fun x => G x a) u
  | fun x => ?G (@?u x) ?a ?b => next (fun x => G x a b) u
  | fun x => ?G (@?u x) ?a ?b ?c => next (fun x => G x a b c) u
  end.

(** One step that is open to any algebra. *)
Ltac by_algebra algebra term :=
  let lattice := constr:(algebra_lattice algebra) in
  let composed op f := refine (algebra_compose _ algebra op f _ _) in
  lazymatch term with
  | fun _ => ?c => exact (algebra_const _ algebra c)
  | fun x => @?f x + @?g x => refine (algebra_plus _ algebra f g _ _)
  | fun x => @?f x * @?g x => refine (algebra_mult algebra f g _ _)
  | fun x => @?f x ^ ?n => refine (algebra_pow algebra n f _)
  | fun x => Rabs (@?f x) => refine (lattice_abs _ lattice f _)
  | fun x => Rmax (@?f x) (@?g x) => refine (lattice_max lattice f g _ _)
  | fun x => Rmin (@?f x) (@?g x) => refine (lattice_min lattice f g _ _)
  | fun x => exp (@?f x) => composed exp f; [exact (derivable_continuous _ derivable_exp) |]
  | fun x => sin (@?f x) => composed sin f; [exact continuity_sin |]
  | fun x => cos (@?f x) => composed cos f; [exact continuity_cos |]
  | fun x => Derivative ?g (@?f x) =>
      composed (Derivative g) f; [apply continuity_Derivative; intro; smooth |]
  | fun x => If ?p (@?f x) (@?g x) => refine (algebra_If p f g _ _); intro
  | fun x => Sum ?m ?n (@?f x) => refine (algebra_Sum algebra m n f _); in_range
  | fun x => Integral ?a ?b (@?f x) => refine (algebra_integral algebra a b f _); intro
  | fun x => Mean (Point (@?a x)) (@?f x) =>
      lazymatch goal with |- ?C _ => change (C (fun x => f x (a x))) end
  | fun x => Mean (Bind (@?M x) (@?K x)) (@?f x) =>
      lazymatch goal with |- ?C _ => change (C (fun x => Mean (M x) (fun y => Mean (K x y) (f x)))) end
  | fun x => Mean (Product ?n (fun j => Bernoulli (@?chance x j))) (@?f x) =>
      lazymatch chance with
      | fun _ => ?steady => over_finite algebra (Product n (fun j => Bernoulli (steady j))) f
      | _ => refine (algebra_coins algebra n chance f _ _); [in_range | intro]
      end
  | fun x => Mean (Bernoulli (@?chance x)) (@?f x) => refine (algebra_coin algebra chance f _ _); [| intro]
  | fun x => Mean ?M (@?f x) => over_finite algebra M f
  end
with over_finite algebra M f := refine (algebra_finite algebra M f _ _); [finite_law | intros ? ?].

(** A function of one half of a pair. *)
Ltac by_halves term on_first on_second :=
  lazymatch term with
  | fun p : ?X * _ => fst p => on_first (fun x : X => x)
  | fun p : ?X * _ => fst p ?j => on_first (fun x : X => x j)
  | fun p : ?X * _ => ?u (fst p) => on_first u
  | fun p : ?X * _ => ?u (fst p) ?j => on_first (fun x : X => u x j)
  | fun p : _ * ?Y => snd p => on_second (fun y : Y => y)
  | fun p : _ * ?Y => snd p ?j => on_second (fun y : Y => y j)
  end.

Ltac of_real algebra G u := refine (algebra_compose _ algebra G u (continuity_of G _) _); [look_up |].

Ltac few_step term :=
  first [ by_algebra (few_algebra ltac:(lazymatch type of term with ?X -> _ => exact X end)) term
        | lazymatch term with
          | fun x => If (@?A x) (@?f x) (@?g x) => refine (few_If A f g _ _)
          | fun x => ln (@?f x) => refine (few_compose ln f _)
          | fun x => power (@?f x) ?c => refine (few_compose (fun y => power y c) f _)
          | fun x => / @?f x => refine (few_compose Rinv f _)
          end ].

Ltac tends_step F o term :=
  lazymatch term with
  | fun _ => ?c => exact (algebra_const _ (tends_algebra F o) c)
  | fun x => x => apply tends_itself
  | fun x => x ?j => exact (tends_coordinate o (j, tt))
  | fun x => x ?j ?k => exact (tends_coordinate o (j, (k, tt)))
  | fun x => ln (@?f x) => refine (tends_ln F o f _ _); [| look_up]
  | fun x => power (@?f x) ?c => refine (tends_power F o f c _ _ _); [| look_up ..]
  | fun x => / @?f x => refine (tends_inverse F o f _ _); [| look_up]
  | _ =>
      first [ by_algebra (tends_algebra F o) term
            | lazymatch constr:((F, o)) with
              | (Both ?G ?G', (?i, ?y)) =>
                  by_halves term ltac:(fun f => refine (tends_first G G' i y f _))
                    ltac:(fun f => refine (tends_second G G' i y f _))
              end
            | match goal with
              | each : forall k, Tends F o (fun i => coordinate k (?u i)) |- _ =>
                  lazymatch term with
                  | fun i => u i => exact (each tt)
                  | fun i => u i ?j => exact (each (j, tt))
                  | fun i => u i ?j ?k => exact (each (j, (k, tt)))
                  end
              end
            | lazymatch term with
              | fun x => Mean ?M (@?f x) =>
                  refine (tends_mean F o M f _ _ _ _); [compact_law | intro; any_point M | intros ? ? ..]
              | _ => applied term ltac:(fun G u =>
                  first [of_real (tends_algebra F o) G u
                        | refine (tends_of_sequence F o G u _ _); [look_up | intro]])
              end ]
  end.

Ltac event_step L A :=
  lazymatch A with
  | fun _ => ?p => exact (event_const L p)
  | fun x => ~ @?B x => refine (event_not L B _)
  | fun x => @?B x /\ @?C x => refine (event_and L B C _ _)
  | fun x => @?B x \/ @?C x => refine (event_or L B C _ _)
  | fun x => @?f x <= @?g x => refine (event_le L f g _ _)
  | fun x => @?f x = @?g x => refine (event_eq L f g _ _)
  end.

Ltac each_coordinate :=
  cbn [Axis coordinate line sequences]; intro;
  repeat lazymatch goal with k : (_ * _)%type |- _ => destruct k; cbn [fst snd] end.

Ltac measurable_applied L term :=
  applied term ltac:(fun G u =>
    first [ of_real (measurable_algebra L) G u
          | refine (measurable_continuous L G u _ _); [look_up | intro]
          | refine (measurable_borel L G u _ _); [assumption | each_coordinate] ]).

Ltac measurable_step L term :=
  first [ by_algebra (measurable_algebra L) term
        | lazymatch constr:((L, term)) with
          | (Uniform _ _, fun x => x) => apply measurable_uniform
          | (Product ?n (fun i => Uniform (@?a i) (@?b i)), fun x => x ?j) =>
              exact (measurable_product n _ j (fun i => measurable_uniform (a i) (b i)))
          | (_, fun x => ln (@?f x)) => refine (measurable_ln L f _)
          | (_, fun x => power (@?f x) ?c) => refine (measurable_power L f c _)
          | (_, fun x => / @?f x) => refine (measurable_inverse L f _)
          | (_, fun x => If (@?A x) (@?f x) (@?g x)) => refine (measurable_If L A f g _ _ _)
          | (_, fun x => Mean ?M (@?f x)) => any_point M; refine (measurable_mean L M f _)
          end
        | lazymatch L with
          | Pair ?M ?M' =>
              by_halves term ltac:(fun f => refine (measurable_fst M M' f _))
                ltac:(fun f => refine (measurable_snd M M' f _))
          end
        | apply limits_member; look_up
        | let cases := fresh in
          eassert (cases : _ \/ Integrable L term) by look_up; destruct cases as [cases | cases];
          [first [exfalso; tauto | apply mark in cases; measurable_applied L term] | now apply limits_member]
        | measurable_applied L term ].

Ltac take_apart :=
  cbv beta;
  lazymatch goal with
  | |- Integrable ?L _ => apply (integrable_bounded L)
  | |- Measurable ?L ?term => measurable_step L term
  | |- Event ?L ?A => event_step L A
  | |- Tends ?F ?o ?term => tends_step F o term
  | |- FewValued ?term => few_step term
  | |- Bounded (Support ?L) ?term =>
      first [ by_algebra (bounded_algebra (Support L)) term
            | lazymatch term with
              | fun x => If (@?A x) (@?f x) (@?g x) => refine (bounded_If _ A f g _ _)
              | fun x => Mean ?M (@?f x) => any_point M; refine (bounded_mean L M f _)
              end
            | apply few_bounded; solve [take_apart]
            | lazymatch L with
              | Pair ?M ?M' =>
                  refine (bounded_on_pair M M' term _ _ _); [compact_law | compact_law | intros ? ? ? ?]
              | _ => refine (compact_bounded _ term _ _); [compact_law | intros ? ?]
              end ]
  end; [take_apart ..].

(** * The three schemas *)

Ltac with_hypothesis := unfold all, Rdiv; intros; apply given; intro.

Ltac bounded_by_parts :=
  with_hypothesis;
  lazymatch goal with
  | |- Integrable ?L _ => first [apply finite_integrable; solve [finite_law] | any_point L; take_apart]
  end.

Ltac measurable_by_parts :=
  with_hypothesis;
  lazymatch goal with
  | |- MeasurableKernel _ _ => intros ? [? _]
  | _ => idtac
  end;
  lazymatch goal with
  | |- Measurable ?L _ =>
      destruct (classic (Finite L)); [now apply limits_member, finite_integrable | take_apart]
  end.

Ltac continuous_by_parts :=
  with_hypothesis; cbv [Continuous follows value of_integer of_point]; intros;
  take_apart.

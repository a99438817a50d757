(** Definitions by recursion on a whole number. *)

From Coq Require Import FunctionalExtensionality Lia Lra.
From Lagreg Require Import Numbers Elementary Sums.

Fixpoint unrolled {A : Type} (default : A) (step : (Z -> A) -> Z -> A) (depth : nat) : Z -> A :=
  match depth with
  | O => fun _ => default
  | S less => step (unrolled default step less)
  end.

(** The f with f k = step f k, if step f k looks only at f 0, ..., f (k - 1): see [Recursive_eq]. *)
Definition Recursive {A : Type} (default : A) (step : (Z -> A) -> Z -> A) (k : Z) : A :=
  step (unrolled default step (Z.to_nat k)) k.

Lemma Recursive_eq {A : Type} (default : A) (step : (Z -> A) -> Z -> A) :
  (forall k f g, (forall j, (0 <= j < k)%Z -> f j = g j) -> step f k = step g k) ->
  forall k, Recursive default step k = step (Recursive default step) k.
Proof.
  intros descends.
  assert (stable : forall m n j, (0 <= j < Z.of_nat m)%Z -> (j < Z.of_nat n)%Z ->
    unrolled default step m j = unrolled default step n j).
  { induction m as [| m earlier]; intros [| n] j ? ?; try lia.
    apply descends. intros. apply earlier; lia. }
  intros k. apply descends. intros j below. apply (stable _ (S (Z.to_nat j))); lia.
Qed.

(** What follows proves the hypothesis of [Recursive_eq], by going through both bodies side by side. *)

Lemma If_alike (p q : Prop) {A : Type} (a b c d : A) :
  p = q -> (p -> a = c) -> (~ p -> b = d) -> If p a b = If q c d.
Proof. intros <- yes no. do 2 case_If; tauto. Qed.

Lemma Sum_alike (m n m' n' : Z) (f g : Z -> R) :
  m = m' -> n = n' -> (forall j, IZR m <= IZR j <= IZR n -> f j = g j) -> Sum m n f = Sum m' n' g.
Proof. intros <- <-. apply ax_congruence_sum. Qed.

Lemma call_alike {A B : Type} (f g : A -> B) (a b : A) : f = g -> a = b -> f a = g b.
Proof. now intros <- <-. Qed.

Lemma implication_alike (p q r s : Prop) : p = r -> q = s -> (p -> q) = (r -> s).
Proof. now intros <- <-. Qed.

Ltac expand_IZR := rewrite ?plus_IZR, ?minus_IZR, ?mult_IZR, ?opp_IZR in *.

(** That an index lies in [0, k), under the branch conditions and ranges that lead to it. *)
Ltac is_lower :=
  repeat match goal with
  | |- context [floor ?x] => pose proof (ax_whole_part x); generalize dependent (floor x); intros
  end;
  repeat match goal with
  | k : Z |- _ => pose proof (ax_discrete k 0); pose proof (ax_discrete 0 k); revert dependent k
  end;
  intros;
  lazymatch goal with
  | |- (0 <= ?j < ?k)%Z => enough (-1 < j /\ j < k)%Z by lia
  end;
  split; apply lt_IZR; repeat expand_IZR; lra.

Ltac alike f g agree :=
  lazymatch goal with
  | |- ?a = ?a => reflexivity
  | |- f ?j = g ?j => apply agree; clear agree; is_lower
  | |- If _ _ _ = _ => apply If_alike; intros; alike f g agree
  | |- Sum _ _ _ = _ => apply Sum_alike; intros; alike f g agree
  | |- (fun _ => _) = _ => apply functional_extensionality; intro; alike f g agree
  | |- (?p -> ?q) = _ => apply implication_alike; alike f g agree
  | |- (forall _, _) = _ => apply forall_extensionalityP; intro; alike f g agree
  | |- ?h ?a = ?i ?b => apply (call_alike h i a b); alike f g agree
  end.

(** Proves [name k x ... = body], where [name] is [Recursive default (fun name k x ... => body)]. *)
Ltac by_recursion name :=
  intros;
  let k := lazymatch goal with |- ?lhs = _ => lazymatch lhs with context [name ?k] => k end end in
  lazymatch eval red in name with
  | Recursive ?default ?step =>
      let equation := fresh in let f := fresh "f" in let g := fresh "g" in let agree := fresh in
      assert (equation : forall k, name k = step name k);
      [ clear; apply (Recursive_eq default step); intros ? f g agree; cbv beta zeta; alike f g agree
      | rewrite (equation k); reflexivity ]
  end.

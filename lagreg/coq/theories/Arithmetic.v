(** The kernel's check of arithmetic: polynomials multiplied out exactly, with the multipliers given. *)

From Coq Require Import Classical Lia Lra QArith Qreals.
From Coq Require EnvRing RingMicromega RMicromega.
From Lagreg Require Import Numbers Elementary.
Open Scope R_scope.

(** Terms as data. [Inverse] is for constants, and [Power] for exponents that are natural numbers. *)
Inductive Ring :=
| Atom (place : nat)
| Whole (n : Z)
| Plus (a b : Ring)
| Times (a b : Ring)
| Monomial (a : Ring) (n : nat)
| Inverse (a : Ring)
| Power (a b : Ring).

Inductive Atoms := NoAtoms | Also (x : R) (others : Atoms).

Fixpoint atom_at (atoms : Atoms) (place : nat) : R :=
  match atoms, place with
  | NoAtoms, _ => 0
  | Also x _, O => x
  | Also _ others, S earlier => atom_at others earlier
  end.

Fixpoint value_of (atoms : Atoms) (e : Ring) : R :=
  match e with
  | Atom place => atom_at atoms place
  | Whole n => IZR n
  | Plus a b => value_of atoms a + value_of atoms b
  | Times a b => value_of atoms a * value_of atoms b
  | Monomial a n => value_of atoms a ^ n
  | Inverse a => / value_of atoms a
  | Power a b => power (value_of atoms a) (value_of atoms b)
  end.

(** The normal forms are those of the standard library's [lra]. *)
Local Notation Pol := (EnvRing.Pol Q).
Local Notation Constant := (@EnvRing.Pc Q).
Local Notation pol_add := (RingMicromega.padd 0%Q Qplus Qeq_bool).
Local Notation pol_mul := (RingMicromega.pmul 0%Q 1%Q Qplus Qmult Qeq_bool).

Fixpoint pol_pow (p : Pol) (n : nat) : Pol :=
  match n with O => Constant 1%Q | S less => pol_mul p (pol_pow p less) end.

Definition combined (f : Pol -> Pol -> option Pol) (a b : option Pol) : option Pol :=
  match a, b with Some p, Some q => f p q | _, _ => None end.

Definition raised (p exponent : Pol) : option Pol :=
  match exponent with
  | EnvRing.Pc c =>
      let n := Z.to_nat (Qnum c / Zpos (Qden c)) in
      if Qeq_bool c (inject_Z (Z.of_nat n)) then Some (pol_pow p n) else None
  | _ => None
  end.

Fixpoint expanded (e : Ring) : option Pol :=
  match e with
  | Atom place => Some (EnvRing.mk_X 0%Q 1%Q (Pos.of_succ_nat place))
  | Whole n => Some (Constant (inject_Z n))
  | Plus a b => combined (fun p q => Some (pol_add p q)) (expanded a) (expanded b)
  | Times a b => combined (fun p q => Some (pol_mul p q)) (expanded a) (expanded b)
  | Monomial a n => option_map (fun p => pol_pow p n) (expanded a)
  | Inverse a => match expanded a with Some (EnvRing.Pc c) => Some (Constant (/ c)%Q) | _ => None end
  | Power a b => combined raised (expanded a) (expanded b)
  end.

Definition pol_value (atoms : Atoms) : Pol -> R :=
  RingMicromega.eval_pol Rplus Rmult Q2R (fun i => atom_at atoms (pred (Pos.to_nat i))).

Lemma pol_value_add atoms p q : pol_value atoms (pol_add p q) = pol_value atoms p + pol_value atoms q.
Proof. apply (RingMicromega.eval_pol_add RMicromega.Rsor RMicromega.QSORaddon). Qed.

Lemma pol_value_mul atoms p q : pol_value atoms (pol_mul p q) = pol_value atoms p * pol_value atoms q.
Proof. apply (RingMicromega.eval_pol_mul RMicromega.Rsor RMicromega.QSORaddon). Qed.

Lemma pol_value_whole atoms n : pol_value atoms (Constant (inject_Z n)) = IZR n.
Proof. change (IZR n * / 1 = IZR n). lra. Qed.

Lemma pol_value_pow atoms p n : pol_value atoms (pol_pow p n) = pol_value atoms p ^ n.
Proof.
  induction n as [| n earlier]; [apply (pol_value_whole atoms 1) |].
  cbn [pol_pow pow]. now rewrite pol_value_mul, earlier.
Qed.

Lemma pol_value_atom atoms place :
  pol_value atoms (EnvRing.mk_X 0%Q 1%Q (Pos.of_succ_nat place)) = atom_at atoms place.
Proof.
  etransitivity.
  - symmetry. apply (RingMicromega.eval_pol_norm RMicromega.Rsor RMicromega.QSORaddon _ (EnvRing.PEX _)).
  - cbn. unfold Env.nth. now rewrite SuccNat2Pos.id_succ.
Qed.

Lemma pol_value_raised atoms p q r :
  raised p q = Some r -> pol_value atoms r = power (pol_value atoms p) (pol_value atoms q).
Proof.
  destruct q as [c | |]; try discriminate. unfold raised. set (n := Z.to_nat _).
  destruct (Qeq_bool c _) eqn:is_natural; intros [= <-].
  replace (pol_value atoms (Constant c)) with (IZR (Z.of_nat n)).
  - now rewrite power_IZR, <- pow_powerRZ, pol_value_pow.
  - rewrite <- (pol_value_whole atoms). symmetry. now apply RMicromega.Qeq_true.
Qed.

Lemma Q2R_inverse (c : Q) : Q2R (/ c) = / Q2R c.
Proof.
  rewrite RMicromega.Q2R_inv_ext. destruct (Qeq_bool c 0) eqn:is_zero; trivial.
  now rewrite (RMicromega.Qeq_true _ _ is_zero), RMicromega.Q2R_0, Rinv_0.
Qed.

Lemma expanded_value atoms e : forall p, expanded e = Some p -> pol_value atoms p = value_of atoms e.
Proof.
  induction e as [| | a Ha b Hb | a Ha b Hb | a Ha n | a Ha | a Ha b Hb]; cbn [expanded value_of]; intros p;
    try (destruct (expanded a) as [pa |]; [rewrite <- (Ha _ eq_refl) | discriminate]);
    try (destruct (expanded b) as [pb |]; [rewrite <- (Hb _ eq_refl) | discriminate]).
  - intros [= <-]. apply pol_value_atom.
  - intros [= <-]. apply pol_value_whole.
  - intros [= <-]. apply pol_value_add.
  - intros [= <-]. apply pol_value_mul.
  - intros [= <-]. apply pol_value_pow.
  - destruct pa; intros [= <-]. apply Q2R_inverse.
  - apply pol_value_raised.
Qed.

Definition constant_sign (e : Ring) : option comparison :=
  match expanded e with Some (EnvRing.Pc c) => Some (c ?= 0)%Q | _ => None end.

Lemma constant_sign_value atoms e :
  match constant_sign e with
  | Some Lt => value_of atoms e < 0
  | Some Eq => value_of atoms e = 0
  | Some Gt => 0 < value_of atoms e
  | None => True
  end.
Proof.
  unfold constant_sign. destruct (expanded e) as [[c | |] |] eqn:found; trivial.
  rewrite <- (expanded_value atoms _ _ found), <- RMicromega.Q2R_0.
  destruct (Qcompare_spec c 0); [now apply Qeq_eqR | now apply Qlt_Rlt ..].
Qed.

Definition gap (a b : Ring) : Ring := Plus b (Times (Whole (-1)) a).

Definition is_identity (a b : Ring) : bool :=
  match constant_sign (gap a b) with Some Eq => true | _ => false end.

Lemma by_identity atoms a b : is_identity a b = true -> value_of atoms a = value_of atoms b.
Proof.
  unfold is_identity. pose proof (constant_sign_value atoms (gap a b)) as sign.
  destruct (constant_sign _) as [[] |]; try discriminate. cbn [gap value_of] in sign. lra.
Qed.

(** Relations, and sums of their products. *)

Inductive Relation := AtMost (a b : Ring) | Exceeds (a b : Ring) | Equals (a b : Ring) | Differs (a b : Ring).
Inductive Relations := NoRelations | Beside (r : Relation) (others : Relations).
Inductive Summand := Weight (w : Ring) | Factor (place : nat) (others : Summand).
Inductive Summands := NoSummands | Added (s : Summand) (others : Summands).

Definition relates (atoms : Atoms) (r : Relation) : Prop :=
  match r with
  | AtMost a b => value_of atoms a <= value_of atoms b
  | Exceeds a b => ~ value_of atoms a <= value_of atoms b
  | Equals a b => value_of atoms a = value_of atoms b
  | Differs a b => value_of atoms a <> value_of atoms b
  end.

Fixpoint one_fails (atoms : Atoms) (relations : Relations) : Prop :=
  match relations with
  | NoRelations => False
  | Beside r NoRelations => ~ relates atoms r
  | Beside r others => ~ relates atoms r \/ one_fails atoms others
  end.

Inductive Sign := IsZero | IsPositive | IsNonnegative | IsUnknown.

Definition has_sign (atoms : Atoms) (signed : Ring * Sign) : Prop :=
  let x := value_of atoms (fst signed) in
  match snd signed with IsZero => x = 0 | IsPositive => 0 < x | IsNonnegative => 0 <= x | IsUnknown => True end.

Definition sign_times (s t : Sign) : Sign :=
  match s, t with
  | IsZero, _ | _, IsZero => IsZero
  | IsUnknown, _ | _, IsUnknown => IsUnknown
  | IsPositive, IsPositive => IsPositive
  | _, _ => IsNonnegative
  end.

Definition sign_plus (s t : Sign) : Sign :=
  match s, t with
  | IsUnknown, _ | _, IsUnknown => IsUnknown
  | IsPositive, _ | _, IsPositive => IsPositive
  | _, _ => IsNonnegative
  end.

Fixpoint factor_at (relations : Relations) (place : nat) : Ring * Sign :=
  match relations, place with
  | NoRelations, _ => (Whole 0, IsUnknown)
  | Beside (AtMost a b) _, O => (gap a b, IsNonnegative)
  | Beside (Exceeds a b) _, O => (gap b a, IsPositive)
  | Beside (Equals a b) _, O => (gap a b, IsZero)
  | Beside (Differs a b) _, O => (Times (gap a b) (gap a b), IsPositive)
  | Beside _ others, S earlier => factor_at others earlier
  end.

Fixpoint product_of (relations : Relations) (summand : Summand) : Ring * Sign :=
  match summand with
  | Weight w => (w, match constant_sign w with Some Gt => IsPositive | _ => IsUnknown end)
  | Factor place others =>
      let (a, s) := factor_at relations place in
      let (b, t) := product_of relations others in (Times a b, sign_times s t)
  end.

Fixpoint total_of (relations : Relations) (summands : Summands) : Ring * Sign :=
  match summands with
  | NoSummands => (Whole 0, IsZero)
  | Added summand others =>
      let (a, s) := product_of relations summand in
      let (b, t) := total_of relations others in (Plus a b, sign_plus s t)
  end.

Definition is_contradiction (relations : Relations) (summands : Summands) : bool :=
  let (total, sign) := total_of relations summands in
  match constant_sign total, sign with
  | _, IsUnknown => false
  | Some Lt, _ | Some Eq, IsPositive => true
  | _, _ => false
  end.

Lemma factor_sign atoms relations :
  ~ one_fails atoms relations -> forall place, has_sign atoms (factor_at relations place).
Proof.
  induction relations as [| r others earlier]; intros all_hold [| place]; try exact I.
  - assert (holds : relates atoms r) by (destruct others; cbn [one_fails] in all_hold; tauto).
    destruct r; cbn in *; try lra. apply Rsqr_pos_lt. lra.
  - destruct r; apply earlier; destruct others; cbn [one_fails] in *; tauto.
Qed.

Lemma product_sign atoms relations summand :
  ~ one_fails atoms relations -> has_sign atoms (product_of relations summand).
Proof.
  intros all_hold. induction summand as [w | place others earlier]; cbn [product_of].
  - pose proof (constant_sign_value atoms w). now destruct (constant_sign w) as [[] |].
  - pose proof (factor_sign _ _ all_hold place).
    destruct (factor_at _ _) as [a []], (product_of _ _) as [b []]; cbn in *; trivial; nra.
Qed.

Lemma total_sign atoms relations summands :
  ~ one_fails atoms relations -> has_sign atoms (total_of relations summands).
Proof.
  intros all_hold. induction summands as [| summand others earlier]; [reflexivity |]. cbn [total_of].
  pose proof (product_sign _ _ summand all_hold).
  destruct (product_of _ _) as [a []], (total_of _ _) as [b []]; cbn in *; trivial; lra.
Qed.

Lemma by_arithmetic atoms relations summands :
  is_contradiction relations summands = true -> one_fails atoms relations.
Proof.
  unfold is_contradiction. intros checked. apply NNPP. intros all_hold.
  pose proof (total_sign _ _ summands all_hold) as signed. destruct (total_of _ _) as [total sign].
  pose proof (constant_sign_value atoms total).
  destruct (constant_sign total) as [[] |], sign; try discriminate; cbn in signed; lra.
Qed.

Definition computed : true = true := eq_refl.

(** Where Coq compares such data with a formula, it is to unfold the data, and not the formula. *)
Strategy expand [atom_at value_of relates one_fails].

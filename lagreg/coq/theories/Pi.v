(** Pi: its digits, by 24 terms of the series for pi / 4 = 2 atan (1 / 3) + atan (1 / 7), and its sine. *)

From Coq Require Import Lra Machin QArith Qreals.
From Lagreg Require Import Numbers.
Open Scope R_scope.

Fixpoint Qpow (x : Q) (n : nat) : Q := match n with O => 1%Q | S m => (x * Qpow x m)%Q end.

Definition atan_term (x : Q) (n : nat) : Q := (Qpow x (2 * n + 1) * (1 # Pos.of_succ_nat (2 * n)))%Q.

Definition pi_term (n : nat) : Q := (Qpow (-1) n * (2 * atan_term (1 # 3) n + atan_term (1 # 7) n))%Q.

Fixpoint pi_series (n : nat) : Q := match n with O => pi_term O | S m => Qred (pi_series m + pi_term n) end.

Lemma Q2R_pow (x : Q) (n : nat) : Q2R (Qpow x n) = Q2R x ^ n.
Proof. induction n as [| n earlier]; cbn [Qpow pow]; [lra | now rewrite Q2R_mult, earlier]. Qed.

Lemma Q2R_atan_term (x : Q) (n : nat) : Q2R (atan_term x n) = Ratan_seq (Q2R x) n.
Proof.
  unfold atan_term, Ratan_seq. rewrite Q2R_mult, Q2R_pow, INR_IZR_INZ, Nat.add_1_r.
  unfold Q2R at 2. cbn [Qnum Qden Z.of_nat]. now rewrite Rmult_1_l.
Qed.

Lemma Q2R_pi_term (n : nat) : Q2R (pi_term n) = tg_alt PI_2_3_7_tg n.
Proof.
  unfold pi_term, tg_alt, PI_2_3_7_tg. rewrite Q2R_mult, Q2R_pow, Q2R_plus, Q2R_mult, !Q2R_atan_term.
  repeat (lra || f_equal).
Qed.

Lemma Q2R_pi_series (n : nat) : Q2R (pi_series n) = sum_f_R0 (tg_alt PI_2_3_7_tg) n.
Proof.
  induction n as [| n earlier]; cbn [pi_series sum_f_R0]; [apply Q2R_pi_term |].
  now rewrite (Qeq_eqR _ _ (Qred_correct _)), Q2R_plus, earlier, Q2R_pi_term.
Qed.

Lemma ax_digits_of_pi :
  157079632679489661923 / 50000000000000000000 <= PI <= 314159265358979323847 / 100000000000000000000.
Proof.
  pose proof (PI_2_3_7_ineq 11) as bounds. rewrite <- !Q2R_pi_series in bounds.
  set (low := pi_series (S _)) in bounds. set (high := pi_series _) in bounds.
  vm_compute in low, high. subst low high. lra.
Qed.

Lemma ax_waves (x : R) : (sin 0 = 0 /\ cos 0 = 1) /\ sin PI = 0 /\ (0 < x /\ x < PI -> 0 < sin x).
Proof. repeat split; [apply sin_0 | apply cos_0 | apply sin_PI | intros []; now apply sin_gt_0]. Qed.

(** What holds of the means over any law. *)

From Coq Require Import Classical.
From Lagreg Require Export Laws.

Section Means.
Context {X : Type} (L : Law X).
Implicit Types f g : X -> R.

Definition integrables : Lattice (Integrable L) := law_lattice _ _ _ (is_law L).
Definition measurables : Lattice (Measurable L) := limits_lattice _ _ integrables.
Definition mean_same := law_same _ _ _ (is_law L).
Definition mean_scale := law_scale _ _ _ (is_law L).
Definition mean_plus := law_plus _ _ _ (is_law L).
Definition mean_above := law_above _ _ _ (is_law L).
Definition mean_positive := law_positive _ _ _ (is_law L).
Definition mean_limit := law_limit _ _ _ (is_law L).

Lemma integrable_const c : Integrable L (fun _ => c).
Proof. apply integrables. Qed.

Lemma finite_integrable f : Finite L -> Integrable L f.
Proof. now intros []. Qed.

Lemma measurable_const c : Measurable L (fun _ => c).
Proof. apply measurables. Qed.

Lemma mean_below c f : (forall x, Support L x -> f x <= c) -> Mean L f <= c.
Proof.
  intros below. enough (- c <= -1 * Mean L f) by lra.
  rewrite <- mean_scale. apply mean_above. intros x ?%below. lra.
Qed.

Lemma mean_const c : Mean L (fun _ => c) = c.
Proof. apply Rle_antisym; [apply mean_below | apply mean_above]; intros; lra. Qed.

Lemma mean_within c f : (forall x, Support L x -> Rabs (f x) <= c) -> Rabs (Mean L f) <= c.
Proof.
  intros within. apply Rabs_le. split; [apply mean_above | apply mean_below]; intros x ?%within; by_cases.
Qed.

Lemma support_inhabited : exists x, Support L x.
Proof.
  apply NNPP. intros empty. enough (1 <= Mean L (fun _ => 0)) by (rewrite mean_const in *; lra).
  apply mean_above. intros x ?. elim empty. now exists x.
Qed.

Lemma mean_sum f c g :
  Integrable L f -> Integrable L g -> Mean L (fun x => f x + c * g x) = Mean L f + c * Mean L g.
Proof. intros. rewrite mean_plus, mean_scale; auto using (lattice_scale integrables). Qed.

Lemma mean_le f g :
  Integrable L f -> Integrable L g -> (forall x, Support L x -> f x <= g x) -> Mean L f <= Mean L g.
Proof.
  intros If Ig below. enough (0 <= Mean L g + -1 * Mean L f) by lra.
  rewrite <- mean_sum by assumption. apply mean_above. intros x ?%below. lra.
Qed.

Lemma mean_abs_le f g :
  Integrable L f -> Integrable L g -> (forall x, Support L x -> Rabs (f x) <= g x) ->
  Rabs (Mean L f) <= Mean L g.
Proof.
  intros If Ig below. enough (-1 * Mean L g <= Mean L f <= Mean L g) by by_cases. rewrite <- mean_scale.
  split; apply mean_le; auto using (lattice_scale integrables); intros x ?%below; by_cases.
Qed.

Lemma integrable_same f g : Integrable L f -> (forall x, Support L x -> g x = f x) -> Integrable L g.
Proof.
  intros If same. apply (mean_limit (fun _ => f) g (fun x => Rabs (f x))); auto using Rle_refl.
  - now apply integrables.
  - intros x ->%same. apply cv_const.
Qed.

Lemma integrable_dominated f g :
  Measurable L f -> Integrable L g -> (forall x, Support L x -> Rabs (f x) <= g x) -> Integrable L f.
Proof.
  intros Mf Ig below. apply (integrable_same (fun x => clamp (g x) (f x))); [| intros x ?%below; by_cases].
  assert (sign : forall x, Support L x -> 0 <= g x) by (intros x ?%below; by_cases). clear below.
  induction Mf as [f If | fs f _ each cv]; [now apply (lattice_clamp integrables) |].
  apply (mean_limit _ _ g each Ig); [intros n x ?%sign; by_cases | auto using cv_clamp].
Qed.

Lemma integrable_bounded f : Measurable L f -> Bounded (Support L) f -> Integrable L f.
Proof. intros Mf [c below]. exact (integrable_dominated _ _ Mf (integrable_const c) below). Qed.

Lemma integrable_clamp n f : Measurable L f -> Integrable L (fun x => clamp (INR n) (f x)).
Proof.
  intros Mf. apply integrable_bounded; [apply (lattice_clamp measurables); auto using measurable_const |].
  exists (INR n). intros. pose proof (pos_INR n). by_cases.
Qed.

Lemma mean_unclamp f : Integrable L f -> Un_cv (fun n => Mean L (fun x => clamp (INR n) (f x))) (Mean L f).
Proof.
  intros If. apply (mean_limit _ f (fun x => Rabs (f x))); auto using cv_unclamp.
  - intros. now apply integrable_clamp, limits_member.
  - now apply integrables.
  - intros n x _. pose proof (pos_INR n). by_cases.
Qed.
End Means.

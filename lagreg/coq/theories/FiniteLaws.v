(** A mean over finitely many outcomes is a weighted sum. *)

From Coq Require Import Classical FunctionalExtensionality List.
From Lagreg Require Import Sums.
From Lagreg Require Export Draws.

Fixpoint weighted {X : Type} (outcomes : list (R * X)) (f : X -> R) : R :=
  match outcomes with nil => 0 | first :: others => fst first * f (snd first) + weighted others f end.

Lemma finite_weighted {X} (L : Law X) :
  Finite L ->
  exists outcomes, Forall (fun p => Support L (snd p)) outcomes /\ forall f, Mean L f = weighted outcomes f.
Proof.
  intros [[points all] integrable].
  enough (exists outcomes, Forall (fun p => Support L (snd p)) outcomes /\
            forall f, Mean L (fun x => If (In x points) (f x) 0) = weighted outcomes f)
              as (outcomes & ? & formula).
  { exists outcomes. split; [easy |]. intros f. rewrite <- formula. apply mean_same. intros.
  rewrite If_true; auto. }
  clear all. induction points as [| a others (outcomes & ? & formula)].
  - exists nil. split; [easy |]. intros f.
    apply Rle_antisym; [apply mean_below | apply mean_above]; cbn; intros; by_cases.
  - destruct (classic (Support L a /\ ~ In a others)).
    + exists ((Mean L (fun x => If (a = x) 1 0), a) :: outcomes). split; [now constructor |]. intros f. cbn.
      rewrite <- formula, Rplus_comm, Rmult_comm, <- mean_sum by easy. apply mean_same. intros.
      repeat case_If; intuition (subst; tauto || lra).
    + exists outcomes. split; [easy |]. intros f. rewrite <- formula. apply mean_same. cbn. intros.
      repeat case_If; intuition (subst; tauto).
Qed.

Lemma finite_exchange {X Y} (L : Law X) (M : Law Y) (f : X -> Y -> R) :
  Finite L -> (forall x, Support L x -> Integrable M (f x)) ->
  Integrable M (fun y => Mean L (fun x => f x y)) /\
  Mean L (fun x => Mean M (f x)) = Mean M (fun y => Mean L (fun x => f x y)).
Proof.
  intros (outcomes & inside & ->%functional_extensionality)%finite_weighted each.
  induction inside as [| p others ? _ [? same]]; cbn;
    [now rewrite mean_const; split; [apply integrable_const |] |].
  pose proof (lattice_scale (integrables M) (fst p) _ (each (snd p) ltac:(easy))).
  split; [now apply (lattice_plus (integrables M)) | now rewrite same, mean_plus, mean_scale].
Qed.

Lemma finite_point {X} (a : X) : Finite (Point a).
Proof. split; [exists (a :: nil); now left | easy]. Qed.

Lemma finite_bernoulli chance : Finite (Bernoulli chance).
Proof. split; [exists (0 :: 1 :: nil); cbn; intuition | easy]. Qed.

Lemma finite_image {X Y} (u : X -> Y) L : Finite L -> Finite (Image u L).
Proof.
  intros [[points all] ?]. split; [exists (map u points); intros _ (x & ? & ->); auto using in_map | now cbn].
Qed.

Lemma finite_mixture {X Y} (L : Law X) (K : X -> Law Y) C generates :
  Finite L -> (forall x, Finite (K x)) -> (forall f, Limits (mixed_support L K) C f) ->
  Finite (Mixture L K C generates).
Proof.
  intros [[points all] ?] each ?. split; [| repeat split; auto using finite_integrable].
  enough (exists outcomes, forall x y, In x points -> Support (K x) y -> In y outcomes) as [outcomes ?]
    by (exists outcomes; intros y (x & ? & ?); eauto).
  clear all. induction points as [| a others [outcomes ?]]; [now exists nil |].
  destruct (each a) as [[more ?] _]. exists (more ++ outcomes). intros x y [<- |] ?; eauto using in_or_app.
Qed.

Lemma finite_bind {X Y} `{Space Y} (L : Law X) (K : X -> Law Y) :
  Finite L -> (forall x, Finite (K x)) -> Finite (Bind L K).
Proof.
  intros. apply finite_mixture; auto. intros f. apply limits_member. unfold bind_generators.
  rewrite If_true; auto using finite_integrable.
Qed.

Lemma finite_pair {X Y} (L : Law X) (M : Law Y) : Finite L -> Finite M -> Finite (Pair L M).
Proof.
  intros FL FM. apply finite_mixture; auto using finite_image. intros f. destruct FL as [[points all] ?].
  apply (limits_same _ _ (fun p => If (In (fst p) points) (f p) 0)).
  2: intros p [?%all _]%(pair_support L M); now rewrite If_true.
  apply limits_member. clear all. induction points as [| a others earlier].
  - apply (same_function _ _ _ (chosen_one L M _ (integrable_const M 0))). intros. now apply If_false.
  - eapply same_function.
    + apply (chosen_If L M (eq a) _ _ ltac:(now apply limits_member)
        (chosen_one L M (fun y => f (a, y)) (proj2 FM _)) earlier).
    + intros [x y]. cbn. repeat case_If; intuition congruence.
Qed.

Lemma finite_product n K : (forall j, Finite (K j)) -> Finite (Product n K).
Proof.
  intros. unfold Product. induction (Z.to_nat n); [apply finite_point | now apply finite_image, finite_pair].
Qed.

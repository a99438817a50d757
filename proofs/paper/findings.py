"""What checking the paper showed about its text.

Claims are given by id, so that `lagreg audit` can point to a finding without loading its evidence.
"""

from lagreg.language import finding

finding(
    "A2",
    2,
    kind="error",
    where="Section 4.3, (60)",
    written="The series is within factors of M = (A²T)^(1/2s) that depend on s alone.",
    explanation="The display lacks a hypothesis. For M ≤ 1 the series is at most 2M², so it falls below "
    "every positive multiple of M as M shrinks. The upper half holds for every M. Corollary 4.9 stands: it "
    "assumes (57), and uses only the upper half.",
    repair="Add A²T ≥ 1. The lower constant is then (log 2)/2.",
    evidence=["eq-60-as-written", "aux-60-no-constant"],
    repaired=["eq-60"],
)
finding(
    "B10",
    2,
    kind="error",
    where="Lemma F.1, (146)",
    written="The recursion (145) starts from H_0 = I, and nothing is asked of u_1.",
    explanation="The lemma lacks a hypothesis: its proof applies (148) at u_1, which needs u_1 in K. With "
    "K = [−1, 1], B = 4, one round with x = 4 and y = 0, u_1 = 4 and u = 0, the left side of (146) is 15.31 "
    "and the right side 15.05. Every use of the lemma starts in K, so no theorem changes.",
    repair="Add u_1 ∈ K.",
    evidence=["lem-F.1-as-written"],
    repaired=["lem-F.1", "eq-146"],
    affects=["eq-145", "eq-147", "eq-150", "eq-154"],
)

finding(
    "A1",
    3,
    kind="gap",
    where="The first sentence of the proof of Theorem 4.10, and Remark 4.11",
    written="The proof calls the worst-case memory profiles equal, and the remark concludes that no "
    "function of the worst-case distortion characterises the regret.",
    explanation="Theorem 4.10 is right as stated. So are the abstract and Section 1.3: the truncation "
    "profile, Σ n r² in (62) and (63), is the same for the box and the ray. Their worst-case distortions "
    "agree only within a factor that depends on B, since the box can set the retained coefficients to 0, "
    "where the curvature is largest. They differ at r = (3, 1), T = 2 and h = 1, and for r = (b, x) their "
    "ratio is at least (1 − x²)(b − x)²/2. So the two classes rule out only those characterisations that a "
    "constant factor in the distortion does not change.",
    repair="Write equivalence for equality. In Remark 4.11, take the distortion up to constant factors, or "
    "put the truncation profile in its place.",
    evidence=["step-1.3-same-profile", "aux-equal-distortions", "ext-profile-ratio"],
    repaired=["step-4.3-equal-profiles"],
)
finding(
    "B1",
    4,
    kind="gap",
    where="Section 1.2, and Section 4.3 on (50)",
    written="Radii that vanish beyond lag k give a regret of Θ(k log T), and (50) holds for all large T.",
    explanation="Both are true if k is the length of the memory, so that r_k > 0. Corollary 4.7 says so, "
    "and these two summaries leave it understood. If only m < k radii are positive, (50) never holds, and "
    "the regret is at most 2.14 m log(1 + TB²).",
    repair="Add r_k > 0.",
    evidence=["aux-fewer-lags", "aux-50-no-horizon"],
    repaired=["step-1.2-rate-finite", "step-4.3-automatic"],
    affects=["cor-4.7"],
)
finding(
    "B6",
    5,
    kind="gap",
    where="Appendix D.3, the proof of Theorem 4.5, (121)",
    written="Theorem 4.3 is applied with the δ of (121), for a large enough constant in (45).",
    explanation="That is right. Theorem 4.3 also asks for δ ≤ 1, which the proof does not mention. A large "
    "constant in (45) gives that too.",
    repair="Say that the constant of (45) is also chosen to give δ ≤ 1. Any from 12 on does.",
    repaired=["step-D.3-delta-range"],
    affects=["eq-123"],
)
finding(
    "B9",
    5,
    kind="gap",
    where="Section 5.1, before Algorithm 1",
    written="Every equivalent tuning for bounded logits gives the same order.",
    explanation="This aside has no proof, and does not say which tunings count: Lemma F.1 treats β = κ_B "
    "and H_0 = I. It is true of every smaller β. No result rests on it.",
    repair="Say that any fixed β in (0, κ_B] will do: it is κ_b for some b ≥ B, with the constant of b.",
    repaired=["aux-looser-tuning"],
    affects=["step-5.1-other-tunings"],
)

finding(
    "A3",
    4,
    kind="notation",
    where="Theorem 4.1, (32); Theorem 5.1, (72) and (73); Appendix E.2; (133); (174)",
    written="One symbol stands for a constant that grows along a chain of inequalities.",
    explanation="This is a common habit, and Section 3.2 lets a constant's symbol change its value. Read "
    "so, each chain is true. It matters only to a reader who wants the values.",
    repair="None is needed. In (32) the constants can be log 2 + 1/8 and 3/4 + 2 log 2. In (72) and (73), "
    "1 + cosh B and (1 + cosh B)(1 + 1/log 2) + 1/4. In Appendix E.2 the second is the C of (46), and the "
    "first can be max(8, 4(C + log 2 + 1)). In (133), log 2 + 2s and 3/2 times that. In (174), "
    "4/κ_{B/2}² and that plus 32B²/e.",
    repaired=["eq-32", "eq-72", "eq-73", "step-E.2-signal", "eq-133", "eq-174"],
)
finding(
    "A4",
    5,
    kind="notation",
    where="Section 4.3, on (62), (63) and Lemma E.1",
    written="Lemma E.1 has exact forms of (62) and (63), with the terms that a finite horizon adds.",
    explanation="The lemma is true, and nothing needs more than it gives. It allows for the horizon through "
    "the weights n_{T,j} and h ≤ T/4, but a reader who looks for separate terms will find none: (139) and "
    "(140) are (62) and (63) with letters for the constants.",
    repair="Say that the lemma proves (62) and (63). For exponential radii the exact sum is "
    "A²ρ((T − h − ρ) e^(−2αh) + ρ e^(−2αT)), where ρ = 1/(e^(2α) − 1).",
    evidence=["eq-62", "eq-63", "aux-exponential-tail-exact"],
    affects=["step-4.3-edge-terms"],
)
finding(
    "A5",
    5,
    kind="notation",
    where="Section 1.2, and the caption of Table 1",
    written="Section 1.2 counts 4.8 and 4.9 among the theorems, and the caption 4.10 among the corollaries.",
    explanation="4.8 and 4.9 are corollaries, and 4.10 is a theorem. The numbers are right. This was found "
    "by reading a plain-text copy, whose conversion may have caused it.",
    repair="Write Theorem 4.5 and Corollaries 4.8 and 4.9; and Corollaries 4.7 to 4.9 and Theorem 4.10.",
)
finding(
    "B2",
    5,
    kind="notation",
    where="Section 1.2, (5), and the other summaries",
    written="The lower bound for the two families of radii holds under a dimension condition.",
    explanation="That is true. The name covers two conditions, since (53) and (57) also ask for a strong "
    "signal, and the rate log²(T)/α sets in only with it: at A = 1e-6, α = 1/2 and T = 1e12 the regret is "
    "still below 1.25. The bound (5) itself needs no condition, by finding E5.",
    repair="Speak of conditions on dimension and signal.",
    evidence=["aux-weak-signal", "eq-5", "eq-55"],
    affects=["step-1.2-rate-exp"],
)

finding(
    "E1",
    4,
    kind="improvement",
    where="Theorem 4.1, (32) and (33)",
    written="R_T ≤ Γ_T/2 + C d_T ≤ C Γ_T, with constants that are not named.",
    explanation="That is true, and the d_T term can go: the same mixture has regret at most Γ_T/2, for every "
    "envelope and horizon. No constant below 1/2 will do.",
    repair="None is needed. (33) can be stated with the constant 1/2.",
    evidence=["ext-32-half-spectrum", "ext-half-spectrum", "ext-half-is-best"],
    affects=["eq-4"],
)
finding(
    "E2",
    4,
    kind="improvement",
    where="Corollary 4.8, (54) and (55)",
    written="For exponential radii the regret has the order Λ²/α.",
    explanation="The leading constant can be found: R_T = Λ²/(8α) + O(Λ), with an explicit remainder.",
    repair="None is needed. The corollary can name the constant 1/8.",
    evidence=["ext-exponential-constant"],
)
finding(
    "E3",
    4,
    kind="improvement",
    where="Theorem 3.3, (28)",
    written="The lower constant of (28) comes from Pinsker's inequality, and is 2κ_B².",
    explanation="The best forecast from a window has a logit in [−B, B], so the constant κ_B/2 of (27) "
    "serves. It is larger by the factor 1/(4κ_B).",
    repair="None is needed. (27) and (28) can share their constants.",
    evidence=["ext-distortion-lower"],
)
finding(
    "E4",
    4,
    kind="improvement",
    where="Theorem 4.5, (45) and (46)",
    written="One constant C_B stands in both the condition (45) and the bound (46).",
    explanation="That is true, and two constants let the bound start sooner. At B = 1, (122) needs a "
    "constant above 11 in (45), while (46) needs only 3.57. With 12 in both, the bound is 0 until N r₁² "
    "passes e²⁴ ≈ 2.6e10; with two constants it is positive from 1255.",
    repair="None is needed. (45) and (46) can have separate constants, with the same proof.",
    evidence=["aux-one-constant-starts-late", "aux-two-constants-start-early", "aux-122-with-constant-11"],
    affects=["eq-6", "aux-4.5-one-constant"],
)
finding(
    "E5",
    4,
    kind="improvement",
    where="Sections 1.2 and 4, (5)",
    written="The lower bound c Γ_T is given for two families of radii, under a dimension condition.",
    explanation="That is true, and more is: R_T ≥ 3Γ_T/(128 max(1, B)²) for every envelope and every "
    "horizon. The dimension condition belongs to the route through Lemma 4.4, and not to the problem.",
    repair="None is needed. Γ_T can be called the minimax scale of every envelope, with a constant that "
    "depends on B alone.",
    evidence=["ext-spectrum-share"],
    affects=["step-4-sandwich"],
)
finding(
    "B3",
    5,
    kind="improvement",
    where="Remark 3.6",
    written="A window of order log(T/ε)/α, or (T/ε)^(1/(2s−1)), keeps the distortion within ε.",
    explanation="That is true, and while 1 ≤ h ≤ T/4 no smaller order serves the whole box. For very small "
    "ε both orders exceed T, and a window of T already loses nothing.",
    repair="None is needed. Each order can be capped at T.",
    evidence=["aux-whole-window", "aux-window-needed-exponential", "aux-window-needed-polynomial"],
    affects=["step-3.3-window-exp", "step-3.3-window-poly"],
)
finding(
    "B4",
    5,
    kind="improvement",
    where="Remark 4.2",
    written="An analysis that charges log T for each of h lags, and the energy of the rest, loses a "
    "logarithm for polynomial radii.",
    explanation="That is true. Up to a constant factor the expression bounds the regret for T ≥ 1 + B², and "
    "at its best h it is of a larger order. The loss comes from the equal charge alone: Algorithm 1 drops "
    "all lags beyond a cutoff too, and is within a factor of Γ_T.",
    repair="None is needed. The remark can add that truncation at the cutoff (69) keeps the order.",
    evidence=["step-4.1-isotropic", "step-4.3-strictly-larger", "eq-73"],
)
finding(
    "B5",
    5,
    kind="improvement",
    where="Theorem 4.10, (66)",
    written="The minimax regret of the ray is Θ(log T).",
    explanation="That is true, and (65) gives more: the regret is ½ log T to within a constant, at every "
    "horizon. With the constant found here, at B = 1, the left side of (65) is positive from "
    "T r_1² = 1439 on.",
    repair="None is needed. (66) can be stated as ½ log T + O(1).",
    evidence=["aux-ray-half-logarithm", "aux-ray-lower-bound-starts"],
)
finding(
    "B8",
    5,
    kind="improvement",
    where="Section 5.2, on (79) and (81)",
    written="A bound on approximation by exponential sums can be put into (79).",
    explanation="It can, for a fit that meets the hypotheses of Theorem 5.5. Such a bound controls the "
    "misfit in (79). The weights must also keep every logit within B, and (79) charges their distance from "
    "the start.",
    repair="None is needed. The sentence can recall those two demands on the weights.",
    evidence=["eq-79"],
    affects=["step-5.2-insert"],
)

finding(
    "B7",
    5,
    kind="improvement",
    where="Appendix E.3, (137)",
    written="(57) gives the dimension condition of Corollary 4.6, and so (137).",
    explanation="This can look like a slip, because that condition concerns J_T(a_B), and the proof has "
    "only named the smaller J = ⌊c*M⌋. It is right: J ≤ J_T(a_B) ≤ M a_B^(−1/2s), so (57) gives the "
    "condition, and (137) drops the terms beyond J.",
    repair="None is needed. Stating those two inequalities would help a reader.",
    evidence=["aux-strong-powers-few", "step-E.3-dimension", "aux-power-block-among-strong"],
    affects=["step-E.3-dimension"],
    confirmed=False,
)

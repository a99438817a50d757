"""What checking the paper showed about its text.

Claims are given by id, so that `lagreg audit` can point to a finding without loading its evidence.
"""

from functools import partial

from lagreg import language

finding = partial(language.finding, latex=True)

finding(
    "A2",
    2,
    kind="error",
    where="Section 4.3, (60)",
    summary=r"The lower half of (60) needs the hypothesis $A^2 T \ge 1$.",
    written=r"The series is within factors of $M_T = (A^2 T)^{1/(2s)}$ that depend on $s$ alone.",
    explanation=r"The lower half fails for a weak signal. Since $\log(1 + x) \le x$, the series is at most "
    r"$2 M_T^2$ for $M_T \le 1$, so it falls below every positive multiple of $M_T$ as $M_T$ shrinks. The "
    "upper half always holds. Corollary 4.9 stands: it assumes (57), and its proof uses only the upper half.",
    repair=r"Add the hypothesis $A^2 T \ge 1$, that is, $M_T \ge 1$.",
    evidence=["eq-60-as-written", "aux-60-no-constant"],
    repaired=["eq-60"],
)
finding(
    "B10",
    2,
    kind="error",
    where="Appendix F.1, Lemma F.1, (146)",
    summary=r"Lemma F.1 needs the hypothesis $u_1 \in K$.",
    written="The recursion (145) may start from any $u_1$, and (146) is to hold for its iterates.",
    explanation="To reach (150) the proof applies (148) at $u_t$, which must lie in $K$. The projection "
    r"ensures this for $t \ge 2$, but nothing does for $t = 1$, and from a start outside $K$ the bound (146) "
    "can fail. Every use of the lemma starts in $K$, so no theorem changes.",
    repair=r"Add $u_1 \in K$ where (145) is introduced.",
    evidence=["lem-F.1-as-written"],
    repaired=["lem-F.1", "eq-146"],
    affects=["eq-145", "eq-147", "eq-150", "eq-154"],
)

finding(
    "A1",
    3,
    kind="gap",
    where="The first sentence of the proof of Theorem 4.10, and Remark 4.11",
    summary="The two worst-case distortions are not equal, but agree up to a factor that depends on $B$.",
    written=r"The proof calls the worst-case memory profiles of the box $\Theta(r)$ and of the ray "
    r"$\Theta_{\mathrm{ray}}(r)$ equal, and the remark concludes that no function of the worst-case "
    "distortion characterises the regret.",
    explanation="Theorem 4.10 is right as stated. So are the abstract and Section 1.3: the truncation "
    "profile, as in (62) and (63), is the same for both classes. Their worst-case distortions agree "
    "only within a factor that depends on $B$, since the box can set the retained coefficients to 0, where "
    "the curvature is largest. So the two classes rule out only those characterisations that a constant "
    "factor in the distortion does not change.",
    repair="In the proof, write “equivalence” for “equality”. In Remark 4.11, take the distortion up to "
    "constant factors, or put the truncation profile in its place.",
    evidence=["aux-equal-distortions", "ext-profile-ratio", "step-1.3-same-profile"],
    repaired=["step-4.3-equal-profiles"],
)
finding(
    "B1",
    4,
    kind="gap",
    where="Section 1.2, the first of the three rates; Section 4.3, on (50), just before Corollary 4.7",
    summary="Two summaries of the rate for finite memory leave out $r_k > 0$.",
    written=r"Radii that vanish beyond lag $k$ give a regret of $\Theta(k \log T)$, and (50) holds for all "
    "large $T$.",
    explanation="Both are true if $k$ is the length of the memory, so that $r_k > 0$. Corollary 4.7 says so, "
    "and these two summaries leave it understood. If only $m < k$ radii are positive, (50) never holds, and "
    r"the regret is at most a constant times $m \log(1 + T B^2)$.",
    repair="Add $r_k > 0$ in both places.",
    evidence=["aux-fewer-lags", "aux-50-no-horizon"],
    repaired=["step-1.2-rate-finite", "step-4.3-automatic"],
    affects=["cor-4.7"],
)
finding(
    "B6",
    5,
    kind="gap",
    where="Appendix D.3, the proof of Theorem 4.5, (121)",
    summary=r"The proof does not mention the hypothesis $\delta \le 1$ of Theorem 4.3, which does hold.",
    written=r"Theorem 4.3 is applied with the $\delta$ of (121), for a large enough constant in (45).",
    explanation=r"Theorem 4.3 also asks for $\delta \le 1$, which the proof does not mention. A large "
    "constant in (45) gives that too, so the argument goes through.",
    repair=r"Say that the constant of (45) is also chosen to give $\delta \le 1$. Any $C_B \ge 12$ will do.",
    repaired=["step-D.3-delta-range"],
    affects=["eq-123"],
)
finding(
    "B9",
    5,
    kind="gap",
    where="Section 5.1, the paragraph before Algorithm 1",
    summary="An aside on other tunings of online Newton does not say which tunings it covers.",
    written="Online Newton keeps its order of regret under other tunings for bounded logits.",
    explanation="The aside comes without proof, and does not say which tunings count: Lemma F.1 treats "
    r"$\beta_B = \kappa_B$ and $H_0 = I_d$. It is true of every smaller $\beta > 0$.",
    repair=r"Say that any fixed $\beta$ with $0 < \beta \le \kappa_B$ will do. It equals $\kappa_b$ for some "
    r"$b \ge B$, and Theorem 5.1 then holds with the constant for $b$.",
    repaired=["aux-looser-tuning"],
    affects=["step-5.1-other-tunings"],
)

finding(
    "A3",
    4,
    kind="notation",
    where="Theorem 4.1, (32); Theorem 5.1, (72) and (73); Appendix E.2, after (128); (133); (174)",
    summary="In five places one symbol stands for two different constants.",
    written="The same symbol stands for a constant before and after a step that enlarges it.",
    explanation="This is a common habit, and Section 3.2 allows it from one statement to the next. Read in "
    "the same way within a statement, each of the five is true. It matters only to a reader who wants the "
    "values.",
    repair="The two constants could have different symbols, as in the statements below. In Appendix E.2 they "
    "are the constants of (53) and of (46).",
    repaired=["eq-32", "eq-72", "eq-73", "step-E.2-signal", "eq-133", "eq-174"],
)
finding(
    "A4",
    5,
    kind="notation",
    where="Section 4.3, the sentence on Lemma E.1 after (62) and (63)",
    summary="A reader is sent to Lemma E.1 for edge terms, which it does not show separately.",
    written="Lemma E.1 has exact forms of (62) and (63), with the terms that a finite horizon adds.",
    explanation="The lemma is true, and nothing needs more than it gives. It allows for the horizon through "
    r"the weights $n_{T,j}$ and the condition $h \le T/4$, but has no separate terms for it: (139) and (140) "
    "are (62) and (63) with letters for the constants.",
    repair="Say that the lemma proves (62) and (63). For exponential radii, the exact sum could be added.",
    evidence=["eq-62", "eq-63", "aux-exponential-tail-exact"],
    affects=["step-4.3-edge-terms"],
)
finding(
    "A5",
    5,
    kind="notation",
    where="Section 1.2, the sentence before (5); the caption of Table 1",
    summary="Two cross-references call a corollary a theorem, or the reverse.",
    written="Section 1.2 counts 4.8 and 4.9 among the theorems, and the caption 4.10 among the corollaries.",
    explanation="The numbers are right, but 4.8 and 4.9 are corollaries, and 4.10 is a theorem. We read a "
    "plain-text copy, whose conversion may have caused this.",
    repair="Write “Theorem 4.5 and Corollaries 4.8 and 4.9”, and “Corollaries 4.7 to 4.9 and Theorem 4.10”.",
)
finding(
    "B2",
    5,
    kind="notation",
    where="The abstract; Section 1.2, (5)",
    summary="The “dimension condition” also includes a condition on the strength of the signal.",
    written="The lower bound for exponential and polynomial radii holds under a dimension condition.",
    explanation="That is true. The name covers two conditions, since (53) and (57) also ask for a strong "
    r"signal, and the rate $\alpha^{-1} \log^2 T$ sets in only with it: at $A = 10^{-6}$, $\alpha = 1/2$ and "
    "$T = 10^{12}$ the regret is still below 1.25. The bound (5) itself needs no condition, by "
    "improvement E5.",
    repair="Speak of conditions on the dimension and on the signal.",
    evidence=["aux-weak-signal", "eq-5", "eq-55"],
    affects=["step-1.2-rate-exp"],
)

finding(
    "E1",
    4,
    kind="improvement",
    where="Theorem 4.1, (32) and (33)",
    summary="The constant of (33) can be $1/2$, and no smaller one will do.",
    written=r"$\mathcal{R}_T(r) \le \Gamma_T(r)/2 + C d_T(r) \le C \Gamma_T(r)$, with unnamed constants.",
    explanation=r"The term in $d_T(r)$ can go: the same mixture has regret at most $\Gamma_T(r)/2$, for "
    "every envelope and horizon. No constant below $1/2$ will do.",
    repair="State (33) with the constant $1/2$.",
    evidence=["ext-half-spectrum", "ext-32-half-spectrum", "ext-half-is-best"],
    affects=["eq-4"],
)
finding(
    "E2",
    4,
    kind="improvement",
    where="Corollary 4.8, (54) and (55)",
    summary="For exponential radii the leading constant is $1/8$.",
    written=r"For exponential radii the regret has the order $\Lambda_T^2/\alpha$.",
    explanation=r"For fixed $A$, $\alpha$ and $B$ the regret is $\Lambda_T^2/(8\alpha) + O(\Lambda_T)$, with "
    "an explicit remainder.",
    repair="Name the constant $1/8$ in the corollary.",
    evidence=["ext-exponential-constant"],
)
finding(
    "E3",
    4,
    kind="improvement",
    where="Theorem 3.3, (28)",
    summary=r"The lower constant of (28) can be $\kappa_B/2$, as in (27).",
    written=r"The lower constant of (28) comes from Pinsker’s inequality, and is $2\kappa_B^2$.",
    explanation="The best forecast from a window has a logit in $[-B, B]$, so the constant of (27) serves. "
    r"It is larger by the factor $1/(4\kappa_B)$.",
    repair="State (27) and (28) with the same constants.",
    evidence=["ext-distortion-lower"],
)
finding(
    "E4",
    4,
    kind="improvement",
    where="Theorem 4.5, (45) and (46)",
    summary="With separate constants in (45) and (46), the bound is positive at far shorter horizons.",
    written="One constant $C_B$ stands in both the condition (45) and the bound (46).",
    explanation="At $B = 1$, a constant of 11 in (45) is too small to give (122), while 3.57 will do in "
    r"(46). With 12 in both, the bound is 0 until $N r_1^2$ passes $e^{24} \approx 2.6 \times 10^{10}$. With "
    "two constants it is positive from $N r_1^2 = 1255$ on.",
    repair="Give (45) and (46) separate constants. The proof is the same.",
    evidence=["aux-one-constant-starts-late", "aux-two-constants-start-early", "aux-122-with-constant-11"],
    affects=["eq-6", "aux-4.5-one-constant"],
)
finding(
    "E5",
    4,
    kind="improvement",
    where="Section 1.2, (5); the opening of Section 4",
    summary="The lower bound (5) holds for every envelope and every horizon.",
    written=r"The lower bound $c \Gamma_T(r)$ is given for exponential and polynomial radii, under a "
    "dimension condition.",
    explanation="It holds for every envelope and every horizon, with a constant that depends on $B$ alone. "
    "The dimension condition belongs to the route through Lemma 4.4, and not to the problem. The proof is a "
    "different one, and holds for radii in any order.",
    repair=r"Call $\Gamma_T(r)$ the minimax scale of every envelope.",
    evidence=["ext-spectrum-share"],
    affects=["step-4-sandwich"],
)
finding(
    "B3",
    5,
    kind="improvement",
    where="Remark 3.6",
    summary="The two orders of the window can be capped at $T$.",
    written=r"A window of order $\alpha^{-1} \log(T/\varepsilon)$, or $(T/\varepsilon)^{1/(2s-1)}$, keeps "
    r"the distortion within $\varepsilon$.",
    explanation=r"While $1 \le h \le T/4$, no smaller order serves all of $\Theta(r)$. For very small "
    r"$\varepsilon$ both orders exceed $T$, and a window of $T$ already loses nothing.",
    repair="Cap each order at $T$.",
    evidence=["aux-whole-window", "aux-window-needed-exponential", "aux-window-needed-polynomial"],
    affects=["step-3.3-window-exp", "step-3.3-window-poly"],
)
finding(
    "B4",
    5,
    kind="improvement",
    where="Remark 4.2",
    summary="The extra logarithm comes from charging all retained lags alike, and not from truncation.",
    written=r"An analysis that charges $\log T$ for each of $h$ lags, and the energy of the rest, loses a "
    "logarithm for polynomial radii.",
    explanation=r"Up to a constant factor that expression bounds the regret for $T \ge 1 + B^2$, and at its "
    "best $h$ it is indeed of a larger order. The loss comes from the equal charge alone: Algorithm 1 drops "
    r"all lags beyond a cutoff too, and by (73) its regret is at most a multiple of $\Gamma_T(r)$.",
    repair="Add that truncation at the cutoff (69) keeps the order.",
    evidence=["step-4.1-isotropic", "step-4.3-strictly-larger", "eq-73"],
)
finding(
    "B5",
    5,
    kind="improvement",
    where="Theorem 4.10, (66)",
    summary=r"The regret of the ray is $(1/2) \log T + O(1)$.",
    written=r"The minimax regret of the ray is $\Theta(\log T)$.",
    explanation=r"By (65) it is $(1/2) \log T$ to within a constant, at every horizon. With the "
    "constant found here, at $B = 1$, the left side of (65) is positive from $T r_1^2 = 1439$ on.",
    repair=r"State (66) as $(1/2) \log T + O(1)$.",
    evidence=["aux-ray-half-logarithm", "aux-ray-lower-bound-starts"],
)
finding(
    "B8",
    5,
    kind="improvement",
    where="Section 5.2, the sentence on (79) after (81)",
    summary="The sentence on exponential sums could recall what Theorem 5.5 asks of the weights.",
    written="A bound on approximation by exponential sums can be put into (79).",
    explanation="Such a bound controls the misfit, the last sum in (79). The weights $a$ of the fit must "
    "also keep every logit within $B$, and (79) charges their distance from the start $a_1$.",
    repair="Recall those two demands on the weights.",
    evidence=["eq-79"],
    affects=["step-5.2-insert"],
)

finding(
    "B7",
    5,
    kind="improvement",
    where="Appendix E.3, (137)",
    summary="The step from (57) to (137) is right.",
    written="(57) gives the dimension condition of Corollary 4.6, and so (137).",
    explanation="That condition concerns $J_T(a_B)$, while the proof names the smaller "
    r"$J = \lfloor c_{B,s}^{\star} M \rfloor$. All is well: $J \le J_T(a_B) \le M a_B^{-1/(2s)}$, so (57) "
    "gives the condition, and (137) drops the terms beyond $J$.",
    repair="None is needed. Stating those two inequalities would help a reader.",
    evidence=["aux-strong-powers-few", "step-E.3-dimension", "aux-power-block-among-strong"],
    affects=["step-E.3-dimension"],
    confirmed=False,
)

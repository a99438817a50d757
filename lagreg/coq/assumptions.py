"""The axioms that a certified theorem may rest on. All are declared by Coq's standard library."""

import re

CLASSICAL = frozenset(
    [
        # The construction of the real numbers.
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        # Excluded middle, choice and extensionality.
        "Classical_Prop.classic",
        "ClassicalEpsilon.constructive_indefinite_description",
        "FunctionalExtensionality.functional_extensionality_dep",
        "IndefiniteDescription.constructive_indefinite_description",
        "PropExtensionality.propositional_extensionality",
    ]
)


def beyond_classical(printed: str) -> list[str]:
    """What else `Print Assumptions` has printed, in a file that imports nothing.

    Each entry starts a line. An entry that is no axiom, such as an unchecked recursion, is reported too.
    """
    if printed.splitlines()[-1:] == ["Closed under the global context"]:
        return []
    _, heading, entries = f"\n{printed}".partition("\nAxioms:\n")
    names = (entry.partition(" :")[0].strip() for entry in re.findall(r"^[^\s:].*", entries, re.M))
    return [name for name in names if name not in CLASSICAL] if heading else ["what Coq did not print"]

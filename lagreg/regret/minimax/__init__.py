"""The minimax regret R_T itself: exact small cases, and bounds for every envelope."""

"""What closes a goal that the rules leave open. It only proposes: the kernel checks each step."""

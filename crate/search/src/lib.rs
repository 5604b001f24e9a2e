//! Solvers for stealth, jumping, fights and expression, over one Game trait.

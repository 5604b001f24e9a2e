mod finishing;
mod making;
mod personas;

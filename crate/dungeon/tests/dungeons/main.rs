mod finishing;
mod making;

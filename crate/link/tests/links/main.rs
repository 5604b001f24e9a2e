mod damage;
mod levels;
mod support;
mod walks;

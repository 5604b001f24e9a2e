mod costs;
mod finding;
mod museum;
mod retesting;
mod support;
mod times;

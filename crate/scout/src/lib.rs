//! Estimates what a frame costs, and sends scouts to find where a level drops frames.

//! Zen, the computer opponent of Khagan.

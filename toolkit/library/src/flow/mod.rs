mod cache;
mod dict;
mod integer;
mod list;
mod shape;
mod string;

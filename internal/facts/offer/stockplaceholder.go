package offer

import "github.com/pageclass/pageclass/internal/rank"

// Availabilities is a placeholder: delete this file when the real one lands.
func (*Finder) Availabilities(*rank.List, string) {}

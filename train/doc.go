// Package train makes models from labelled pages or snippets, and measures them.
//
// Read the data once with [ReadPages] or [ReadSnippets], then train or
// cross-validate with as many settings as needed. The same data and settings
// give the same model file.
package train

package skim

import (
	"bytes"
	"slices"
)

// sniffSize is how much of a page's start tells whether it is one.
const sniffSize = 4 << 10

// whatElse names the content that start begins, if that is not HTML, and is otherwise empty.
// Servers and mirrors give such content the type or the name of a page all the time.
func whatElse(start []byte) string {
	start = start[:min(len(start), sniffSize)]
	if isBinary(start) {
		return "binary, or UTF-16 with no charset given"
	}
	start = trimBlanks(start)
	text, _, _ := bytes.Cut(start, []byte("<"))
	if len(text) > 0 {
		return whatStartsWith(text, start[len(text):])
	}

	isXML := hasPrefixFold(start, "<?xml")
	root := trimBlanks(start)
	for len(root) > 1 && root[0] == '<' && (root[1] == '!' || root[1] == '?') && !hasPrefixFold(root, "<!doctype html") {
		end := ">"
		if bytes.HasPrefix(root, []byte("<!--")) {
			end = "-->"
		}
		_, root, _ = bytes.Cut(root, []byte(end))
		root = trimBlanks(root)
	}
	is := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return startsTag(root, "<", name) })
	}
	switch {
	case is("rss", "feed", "opml") || hasPrefixFold(root, "<rdf:rdf"):
		return "a feed"
	case is("urlset", "sitemapindex"):
		return "a sitemap"
	case is("svg"):
		_, after, _ := bytes.Cut(root, []byte("</svg>"))
		startsPage := len(trimBlanks(after)) > 0 || bytes.Contains(root, []byte("<h1")) || bytes.Contains(root, []byte("<div"))
		if isXML || !startsPage {
			return "an SVG image"
		}
	case isXML && len(root) > 1 && isLetter(root[1]) && !is("html", "head", "body", "meta", "div"):
		return "XML"
	}
	return ""
}

// whatStartsWith judges content that has text before its first "<". A page may, such as a warning from PHP.
func whatStartsWith(text, markup []byte) string {
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return hasPrefixFold(text, prefix) })
	}
	opened := bytes.TrimLeft(text, "[{ \t\r\n")
	last := bytes.TrimRight(text, " \t")
	inString := bytes.IndexByte([]byte("\"'`"), last[len(last)-1]) >= 0
	switch {
	case startsWith("MIME-Version:", "From: ") && (bytes.Contains(text, []byte("multipart/")) || bytes.Contains(markup, []byte("multipart/"))):
		return "a MIME archive (MHTML); save the page as HTML"
	case len(opened) < len(text) && bytes.HasPrefix(opened, []byte(`"`)), startsWith(")]}'"):
		return "JSON"
	case !inString && (hasPrefixFold(markup, "<!doctype") || hasPrefixFold(markup, "<html")):
	case startsWith("/*", "//", "(function", "!function", "function ", "var ", "'use ", `"use `, "@charset"),
		bytes.ContainsAny(text, "{;=(") && (inString || bytes.Contains(text, []byte("{")) && bytes.ContainsAny(text, ";=(")):
		return "a script or a style sheet"
	}
	return ""
}

// isBinary tells images, archives and PDF by their first bytes. One stray control
// character is no proof, nor is a run of NULs: real pages have those.
func isBinary(start []byte) bool {
	start = start[:min(len(start), 512)]
	controls, size := 0, 0
	for i, c := range start {
		if c == 0 && i > 0 && start[i-1] == 0 {
			continue
		}
		if size++; c < ' ' && (c < '\t' || '\r' < c && c != '\x1B') {
			controls++
		}
	}
	return controls > 3+size/50 || bytes.HasPrefix(start, []byte("%PDF-"))
}

func trimBlanks(b []byte) []byte {
	return bytes.TrimLeftFunc(b, func(r rune) bool { return r <= ' ' || r == '\uFEFF' })
}

func hasPrefixFold(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && bytes.EqualFold(b[:len(prefix)], []byte(prefix))
}

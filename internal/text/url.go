package text

import (
	"bytes"
	"encoding/hex"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// URL is the parts of an address that carry words, as slices of it.
//
// net/url will not do here: it allocates, and refuses addresses that browsers and crawlers follow.
type URL struct {
	Host, Path, Query []byte
}

// ParseURL splits the address of a page, with or without its scheme. It drops
// the user, the port, a leading "www." and the fragment.
func ParseURL(address []byte) URL {
	address = bytes.TrimSpace(address)
	rest, _ := cutScheme(address)
	rest, _, _ = bytes.Cut(rest, []byte("#"))
	rest, query, _ := bytes.Cut(rest, []byte("?"))
	host, path, _ := bytes.Cut(rest, []byte("/"))
	return URL{Host: bareHost(host), Path: path, Query: query}
}

// WithoutIndexFile drops a last "index.html" or the like, which names its folder unless a query says more.
func (u URL) WithoutIndexFile() URL {
	folder := bytes.LastIndexByte(u.Path, '/') + 1
	name, extension, _ := bytes.Cut(u.Path[folder:], []byte("."))
	isIndex := bytes.EqualFold(name, []byte("index")) || bytes.EqualFold(name, []byte("default"))
	if isIndex && len(extension) > 0 && len(extension) <= len("shtml") && len(u.appendQueryWords(nil)) == 0 {
		u.Path = u.Path[:folder]
	}
	return u
}

// LinkHost returns the host that a link names, or nothing for a relative link.
func LinkHost(href []byte) []byte {
	rest, absolute := cutScheme(href)
	if !absolute {
		return nil
	}
	for i, c := range rest {
		if c == '/' || c == '?' || c == '#' {
			return bareHost(rest[:i])
		}
	}
	return bareHost(rest)
}

func cutScheme(address []byte) (rest []byte, found bool) {
	i := 0
	for i < len(address) && (address[i]|0x20)-'a' < 26 {
		i++
	}
	if i < len(address) && address[i] == ':' {
		i++
	} else {
		i = 0
	}
	if rest, found := bytes.CutPrefix(address[i:], []byte("//")); found {
		return rest, true
	}
	return address, false
}

func bareHost(host []byte) []byte {
	if at := bytes.IndexByte(host, '@'); at >= 0 {
		host = host[at+1:]
	}
	host, _, _ = bytes.Cut(host, []byte(":"))
	if len(host) > 4 && host[3] == '.' && bytes.EqualFold(host[:3], []byte("www")) {
		host = host[4:]
	}
	return host
}

// AppendHost appends the host to dst in lower case, with punycode decoded.
func (u URL) AppendHost(dst []byte) []byte {
	start := len(dst)
	for host := u.Host; len(host) > 0; {
		r, size := utf8.DecodeRune(host)
		dst, host = utf8.AppendRune(dst, unicode.ToLower(r)), host[size:]
	}
	if bytes.Contains(dst[start:], []byte("xn--")) {
		if decoded, err := idna.Punycode.ToUnicode(string(dst[start:])); err == nil {
			dst = append(dst[:start], decoded...)
		}
	}
	return dst
}

// AppendWords appends the path and the query to dst as plain text: escapes
// decoded, camelCase parted, and without the parameters that track the visitor.
func (u URL) AppendWords(dst []byte) []byte {
	start := len(dst)
	dst = u.appendQueryWords(appendUnescaped(dst, u.Path))
	end := len(dst)
	dst = AppendUnglued(dst, dst[start:])
	return append(dst[:start], dst[end:]...)
}

func (u URL) appendQueryWords(dst []byte) []byte {
	for parameter := range bytes.SplitSeq(u.Query, []byte("&")) {
		parameter = bytes.TrimPrefix(parameter, []byte("amp;"))
		if name, _, _ := bytes.Cut(parameter, []byte("=")); len(name) > 0 && !isTracking(name) {
			dst = appendUnescaped(append(dst, ' '), parameter)
		}
	}
	return dst
}

func isTracking(name []byte) bool {
	var buf [24]byte
	lower := buf[:min(len(name), len(buf))]
	for i := range lower {
		lower[i] = byte(unicode.ToLower(rune(name[i])))
	}
	for _, prefix := range [...]string{"utm_", "mc_", "pk_", "mtm_", "hsa_", "gad_", "pd_rd_", "pf_rd_", "_"} {
		if bytes.HasPrefix(lower, []byte(prefix)) {
			return true
		}
	}
	switch string(lower) {
	case "srsltid", "gclsrc", "gbraid", "wbraid", "igshid", "mkt_tok", "ref", "ref_", "ref_src", "referrer", "from",
		"source", "spm", "erid", "etext", "roistat", "sid", "sessionid", "phpsessid", "jsessionid", "oscsid":
		return true
	}
	return bytes.HasSuffix(lower, []byte("clid")) || bytes.HasSuffix(lower, []byte("clkid"))
}

func appendUnescaped(dst, part []byte) []byte {
	for {
		before, after, found := bytes.Cut(part, []byte("%"))
		dst = append(dst, before...)
		if !found {
			return dst
		}
		part = after
		if len(after) >= 2 {
			if decoded, err := hex.AppendDecode(dst, after[:2]); err == nil {
				dst, part = decoded, after[2:]
				continue
			}
		}
		dst = append(dst, '%')
	}
}

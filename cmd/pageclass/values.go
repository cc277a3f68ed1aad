package main

import (
	"fmt"
	"math"
	"mime"
	"net/url"
	"os"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/language"
)

// size is a number of bytes, written as 4096, 64KiB, 64MiB or 1GiB.
type size int64

var sizeUnits = []string{"GiB", "MiB", "KiB"}

func unitSize(i int) size { return 1 << (10 * (len(sizeUnits) - i)) }

func (s size) String() string {
	for i, unit := range sizeUnits {
		if s%unitSize(i) == 0 {
			return fmt.Sprint(int64(s/unitSize(i)), unit)
		}
	}
	return fmt.Sprint(int64(s))
}

func (s *size) UnmarshalText(text []byte) error {
	digits, factor := string(text), size(1)
	for i, unit := range sizeUnits {
		if number, ok := strings.CutSuffix(string(text), unit); ok {
			digits, factor = number, unitSize(i)
		}
	}
	n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
	if err != nil || n <= 0 || size(n) > math.MaxInt64/factor {
		return fmt.Errorf("%q is not a size such as 4096, 64KiB or 64MiB", text)
	}
	*s = size(n) * factor
	return nil
}

// fraction lies between 0 and 1. It is zero only if its flag is not given.
type fraction float64

func (f *fraction) UnmarshalText(text []byte) error {
	if n, err := strconv.ParseFloat(string(text), 64); err == nil && 0 < n && n < 1 {
		*f = fraction(n)
		return nil
	}
	return fmt.Errorf("%q is not a fraction above 0 and below 1", text)
}

// languageTag is a tag such as en or pt-BR.
type languageTag string

func (t *languageTag) UnmarshalText(text []byte) error {
	primary, _, _ := strings.Cut(strings.ReplaceAll(string(text), "_", "-"), "-")
	if base, err := language.ParseBase(primary); err != nil || base.String() == "und" {
		return fmt.Errorf("%q names no language: use a tag such as en", text)
	}
	*t = languageTag(text)
	return nil
}

// contentType is the value of a Content-Type header, whose charset, if any, can be decoded.
type contentType string

func (t *contentType) UnmarshalText(text []byte) error {
	mediaType, parameters, err := mime.ParseMediaType(string(text))
	if err != nil || !strings.Contains(mediaType, "/") {
		return fmt.Errorf("%q is not a content type such as 'text/html; charset=windows-1251'", text)
	}
	if label, ok := parameters["charset"]; ok {
		if encoding, _ := charset.Lookup(label); encoding == nil {
			return fmt.Errorf("%q is not a charset such as utf-8 or windows-1251", label)
		}
	}
	*t = contentType(text)
	return nil
}

// soughtKind is a kind of page that has a product.
type soughtKind string

func (k *soughtKind) UnmarshalText(text []byte) error {
	if *k = soughtKind(text); *k != "product" && *k != "single" && *k != "software" {
		return fmt.Errorf("%q is not a kind with facts: use product, single or software", text)
	}
	return nil
}

// folder is the path of a folder that exists.
type folder string

func (f *folder) UnmarshalText(text []byte) error {
	if *f = folder(text); !isFolder(string(text)) {
		return fmt.Errorf("%q is not a folder", text)
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// positive is a whole number above 0. It is zero only if its flag is not given.
type positive int

func (p *positive) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n <= 0 {
		return fmt.Errorf("%q is not a whole number above 0", text)
	}
	*p = positive(n)
	return nil
}

// baseURL is an address that a path can be added to.
type baseURL string

func (b *baseURL) UnmarshalText(text []byte) error {
	*b = baseURL(text)
	if u, err := url.Parse(string(text)); err != nil || u.Scheme == "" || u.Host == "" || strings.ContainsAny(string(text), "?#") {
		return fmt.Errorf("%q is not an address such as https://example.com/shop/", text)
	}
	return nil
}

// Package robots tells what a site's robots.txt lets a crawler fetch, as RFC 9309 defines it.
package robots

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	maxFileSize  = 500 << 10 // what the RFC asks a crawler to read
	fetchTimeout = 10 * time.Second
)

// Checker fetches each origin's robots.txt once. It is for one goroutine.
type Checker struct {
	client *http.Client
	agent  string
	files  map[string]file
}

type file struct {
	rules rules
	err   error
}

// NewChecker returns a checker for the crawler whose product token is agent.
func NewChecker(transport http.RoundTripper, agent string) *Checker {
	return &Checker{&http.Client{Transport: transport, Timeout: fetchTimeout}, agent, map[string]file{}}
}

// Check returns an error unless u may be fetched. Nothing may be where robots.txt is unreachable.
func (c *Checker) Check(u *url.URL) error {
	address := u.Scheme + "://" + u.Host + "/robots.txt"
	f, fetched := c.files[address]
	if !fetched {
		f.rules, f.err = c.fetch(address)
		c.files[address] = f
	}
	switch {
	case f.err != nil:
		return fmt.Errorf("%s: %w", address, f.err)
	case !f.rules.allow(u.RequestURI()):
		return fmt.Errorf("%s disallows %q", address, u.RequestURI())
	}
	return nil
}

func (c *Checker) fetch(address string) (rules, error) {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", c.agent)
	response, err := c.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return nil, fmt.Errorf("status %d", status)
	case status >= http.StatusMultipleChoices: // the site has no such file
		return nil, nil
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, maxFileSize))
	return parse(string(text), c.agent), err
}

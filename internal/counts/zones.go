package counts

import "github.com/pageclass/pageclass/internal/linear"

// The zones of a page. Those up to Button hold the page's own words, and those from Measure on ladders.
const (
	Text        linear.Zone = iota // all visible text
	Prose                          // paragraphs that are long and mostly not links
	Fragment                       // the rest of the content: labels, captions, short lines
	Title                          // the title and the first h1
	Heading                        // later h1, and h2 to h4
	Description                    // the meta description
	Button                         // buttons in the content
	Path                           // the URL's path and query
	Attribute                      // class, id and the like, in the content
	Schema                         // schema.org and Open Graph types
	Measure                        // counts of things
	TitleCue                       // word lists met where a page says what it is
	BodyCue                        // word lists met in the content
	HeadingCue                     // word lists met in headings
	CueRate                        // word lists met, per 2,000 words of text
	zoneCount

	wordZones = Attribute // those before it are read as text
)

// zoneNames names the zones in a model.
var zoneNames = [zoneCount]string{
	Text: "text", Prose: "prose", Fragment: "fragment", Title: "title", Heading: "heading",
	Description: "description", Button: "button", Path: "url", Attribute: "attribute", Schema: "schema",
	Measure: "count", TitleCue: "title-cue", BodyCue: "body-cue", HeadingCue: "heading-cue", CueRate: "cue-rate",
}

// Package result holds what goes into a classifier and what comes out. The public packages alias its types.
package result

// Page is what the caller knows about a page besides its HTML. All of it is optional.
type Page struct {
	// URL is the page's address, with or without its scheme.
	URL string
	// ContentType is the HTTP header. Its charset overrides the page's own <meta>, so
	// for a body already converted to UTF-8, pass "text/html; charset=utf-8".
	ContentType string
	// Lang is a language tag such as "ru" or "en-GB". Without it the language is found from the text.
	Lang string
	// Kind says which facts to seek, whatever the page is judged to be: "product" for those of
	// a product on sale, "single" or "software" for those of a review. It changes no classification.
	Kind Kind
}

// Result is the judgement of one page.
type Result struct {
	Label Label `json:"label"`
	// Kind is what kind of shop, review or other page it is. It is empty if the model has no kinds for the label.
	Kind Kind `json:"kind,omitempty"`
	// Reason says why the label is Unknown, and is otherwise empty.
	Reason string `json:"reason,omitempty"`
	// Lang is the tag of one of the 13 languages that results name, or "other".
	Lang string `json:"lang,omitempty"`
	// Charset is the encoding that the page was read in.
	Charset string `json:"charset,omitempty"`
	// Shop and Review are zero where that SVM did not judge the page.
	Shop   Score `json:"shop,omitzero"`
	Review Score `json:"review,omitzero"`
	// Model is the ID of the model that judged the page.
	Model string `json:"model,omitempty"`
}

// Explanation is a result with its margins taken apart.
type Explanation struct {
	Result
	// WhyShop and WhyReview are zero where that SVM did not judge the page.
	WhyShop   Breakdown `json:"why_shop,omitzero"`
	WhyReview Breakdown `json:"why_review,omitzero"`
}

// Score is one SVM's judgement of an input.
type Score struct {
	Match bool `json:"match"`
	// Margin is the SVM's output less the model's threshold: by default an input matches above zero.
	Margin float64 `json:"margin"`
	// Probability is the calibrated chance that the input is of the class.
	Probability float64 `json:"probability"`
}

// Breakdown takes a margin apart: it is the intercept plus all the contributions.
type Breakdown struct {
	Intercept float64 `json:"intercept"`
	// Contributions run from the one most for the class to the one most against it.
	Contributions []Contribution `json:"contributions"`
}

// Contribution is how far one feature moved a margin.
type Contribution struct {
	// Feature is a zone and a term, such as "title:review" or "count:prices>=8".
	Feature string  `json:"feature"`
	Value   float64 `json:"value"`
}

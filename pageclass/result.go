package pageclass

import "github.com/pageclass/pageclass/internal/result"

// Page is what the caller knows about a page besides its HTML. All of it is optional.
//
//   - URL is the page's address, with or without its scheme.
//   - ContentType is the HTTP header. Its charset overrides the page's own <meta>, so
//     for a body already converted to UTF-8, pass "text/html; charset=utf-8".
//   - Lang is a language tag such as "ru" or "en-GB". Without it the language is found from the text.
//   - Kind tells [Extract] which facts to seek, whatever the page is judged to be: "product" for those of a
//     product on sale, "single" or "software" for those of a review, and none for any other. It changes no classification.
type Page = result.Page

// Result is the judgement of one page.
//
//   - Label is its class, and Reason says why that is Unknown.
//   - Kind is what kind of page it is within that class. It is empty if the model has no kinds.
//   - Shop and Review are the scores of the two SVMs, and zero where one did not judge the page.
//   - Lang is the tag of one of 13 languages or "other", and Charset the encoding that the page was read in.
//   - Model is the ID of the model that judged it.
type Result = result.Result

// Explanation is a Result with WhyShop and WhyReview, which take its margins apart.
type Explanation = result.Explanation

// Label is the class of a page. As text it is its name in lower case.
type Label = result.Label

// The labels. A page that is both a shop and a review is a Shop.
const (
	Unknown = result.Unknown // the page could not be judged
	Other   = result.Other
	Shop    = result.Shop   // its main content offers goods that a visitor can order there
	Review  = result.Review // a detailed evaluation or comparison of named products
)

// Kind is a kind of page within a label. It is open: a model has the kinds of its training rows. Those of the embedded one are
//
//   - Shop: "product", "catalog", "front"
//   - Review: "single", "roundup", "software"
//   - Other: "article", "forum", "opinions", "critique", "docs", "service", "listing", "spec", "offers", "shop-info", "misc"
type Kind = result.Kind

// Extraction is a Result with the page's facts. Whatever is not found is empty.
//
//   - Title is that of the page, cut to 1,024 bytes.
//   - Canonical is its canonical URL, which is absolute if the page's own is.
//   - Product is nil unless the page sells or reviews one product.
type Extraction = result.Extraction

// Product is what a page sells or reviews. Each value has at most 300 bytes, and is empty if it is not found.
//
//   - Name and Brand are found for both, and Rating, the reviewer's own, for a review.
//   - Price is what a buyer pays now, as a decimal such as "39.00", and Currency its ISO 4217 code.
//   - Category, Availability, SKU and GTIN are as the shop gives them.
//
// Its method Key gives a normalised brand and model, under which offers and reviews of one product meet.
type Product = result.Product

// Rating is a score of Value out of Best. It is zero if there is none.
type Rating = result.Rating

// Availability says whether a product can be ordered.
type Availability = result.Availability

// The availabilities.
const (
	InStock    = result.InStock // also by pre-order or back-order, or where a product page says nothing of stock
	OutOfStock = result.OutOfStock
)

// FactExplanation is a Field and its Value, with the Score by which it was chosen and the Contributions that add up to it.
type FactExplanation = result.FactExplanation

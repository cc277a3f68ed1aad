package sheet

import (
	"encoding/binary"
	"strings"
	"sync"
)

// sense is what a word of a class name means: a [Context], and above it what counts only beside another word.
type sense uint64

const (
	former sense = 1 << (32 + iota)
	current
	usual
	added
	fraction
	several
	adding
	outOf
	sold
	part     // of the page, unless the name says of what else
	modifier // as in "has-sidebar" and "no-price"
)

// context returns what a name of these senses says. alone is whether it has one word.
func (s sense) context(alone bool) Context {
	if s == 0 || s&modifier != 0 {
		return 0
	}
	c := Context(s)
	when := func(holds bool, more Context) {
		if holds {
			c |= more
		}
	}
	ofPrice := c&Price != 0 || alone
	when(ofPrice && s&former != 0, Struck)
	when(ofPrice && s&current != 0, Sale)
	when(ofPrice && s&usual != 0 || c&Price != 0 && s&several != 0, Regular)
	when(ofPrice && s&added != 0, Extra)
	when(ofPrice && s&fraction != 0, Raised)
	when(c&(Product|Price) == Product && s&several != 0, Card)
	when(s&outOf != 0 && (c&Stock != 0 || s&sold != 0), SoldOut)
	when(s&part != 0 && c == 0, Furniture)
	if c&Cart != 0 && (s&adding != 0 || c&(Product|Buy) != 0) {
		c = c&^Cart | Buy
	}
	return c
}

var vocabulary = map[sense]string{
	sense(Card): "related similar upsell upsells crosssell cross recommended recommendations recommendation recommend carousel " +
		"slider swiper slick owl tile accessories recently viewed bestsellers teaser miniature products",
	several:        "card list listing loop thumb",
	sense(Cart):    "cart basket minicart minibasket bag warenkorb panier",
	sense(Buy):     "buy addtocart addtobasket atc purchase buybox tocart",
	adding:         "add to",
	sense(Product): "product pdp goods prod produkt produto tovar",
	sense(Title):   "title name heading headline",
	sense(Price): "price prices pricing cost amount money preis prix " +
		"precio preco prezzo prijs cena fiyat productprice pricebox ourprice",
	sense(Price | Struck): "oldprice wasprice listprice strikeprice",
	sense(Price | Sale):   "saleprice newprice finalprice specialprice",
	sense(Struck):         "strike strikethrough striked crossed",
	sense(Regular):        "msrp rrp uvp mrp",
	sense(Extra):          "installment installments instalment parcela parcelas cuotas finance financing shipping delivery saving savings",
	former:                "old was before previous former",
	current:               "sale special final current now new actual our sales selling discounted",
	usual:                 "regular compare original retail standard",
	added:                 "unit per save tax vat monthly credit bonus",
	fraction:              "cents cent decimal decimals fraction penny",
	sense(Breadcrumb):     "breadcrumb breadcrumbs crumb crumbs bread pathway ariane topicpath",
	sense(Brand):          "brand vendor manufacturer marca marque hersteller producer maker",
	sense(Code):           "sku mpn ean gtin upc barcode articul artikul reference productid code ordernumber",
	sense(Stock):          "stock availability instock available inventory",
	sense(SoldOut):        "soldout outofstock unavailable oos",
	outOf:                 "out",
	sold:                  "sold",
	sense(Category):       "category categories posted",
	sense(Score):          "rating score stars star verdict grade ratingvalue wertung nota ocena",
	sense(Comments):       "comment comments reviews testimonial testimonials votes vote aggregate",
	sense(Popup):          "dialog modal popup cookie cookies drawer lightbox consent",
	sense(Furniture):      "menu nav navbar navigation megamenu submenu topbar",
	part:                  "footer sidebar",
	sense(Button):         "btn button",
	sense(ForReader):      "offscreen",
	modifier:              "has no with without",
}

// senses is the vocabulary as a hash table. Nearly all words are not in it, and find a free place at once.
type senses struct {
	places [1 << 12]uint8 // in words
	words  []sensedWord   // the first is for a free place
}

type sensedWord struct {
	key uint64
	sense
}

var allSenses = sync.OnceValue(func() *senses {
	s := &senses{words: make([]sensedWord, 1)}
	for meaning, words := range vocabulary {
		for word := range strings.FieldsSeq(words) {
			key := wordKey(append([]byte(word), make([]byte, 8)...)[:len(word)])
			*s.find(key), s.words = uint8(len(s.words)), append(s.words, sensedWord{key, meaning})
		}
	}
	return s
})

// wordKey packs the first eight letters of a word, which must have that much capacity, with its length.
func wordKey(word []byte) uint64 {
	return binary.LittleEndian.Uint64(word[:8])<<(uint(64-8*min(len(word), 8))&63) + uint64(len(word))
}

func (s *senses) find(key uint64) *uint8 {
	for i := (key>>32 ^ key) * 0x9E3779B97F4A7C15 >> 52; ; i++ {
		if place := &s.places[i%uint64(len(s.places))]; *place == 0 || s.words[*place].key == key {
			return place
		}
	}
}

func (s *senses) of(word []byte) sense { return s.words[*s.find(wordKey(word))].sense }

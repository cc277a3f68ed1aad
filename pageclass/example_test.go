package pageclass_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/net/html"

	"github.com/pageclass/pageclass/pageclass"
)

const productPage = `<title>Steel kettle, 1.7 l</title>
<main class="product"><h1>Steel kettle</h1><img src="kettle.jpg">
<p class="price">$39.00</p><p>SKU 1042. In stock. Free shipping and returns.</p>
<form action="/cart/add">Quantity <input type="number" name="qty"><button>Add to cart</button></form></main>`

func ExampleClassify() {
	page := pageclass.Page{URL: "https://kitchen.example/products/steel-kettle"}
	result, err := pageclass.Classify(strings.NewReader(productPage), page)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Label, result.Kind, result.Lang)
	// Output: shop product en
}

func ExampleExtract() {
	page := pageclass.Page{URL: "https://kitchen.example/products/steel-kettle"}
	x, err := pageclass.Extract(strings.NewReader(productPage), page)
	if err != nil {
		log.Fatal(err)
	}
	if p := x.Product; p != nil {
		fmt.Println(p.Name, p.Price, p.Currency, p.Availability)
	}
	// Output: Steel kettle 39.00 USD in_stock
}

// Mix is for unusual input, such as a crawl of review sites.
func ExampleNew() {
	c, err := pageclass.New(pageclass.Options{Mix: pageclass.Mix{Shop: 0.05, Review: 0.5}})
	if err != nil {
		log.Fatal(err)
	}
	page, err := os.ReadFile("../testdata/pages/review-ru-single.html")
	if err != nil {
		log.Fatal(err)
	}
	result, err := c.Classify(strings.NewReader(string(page)), pageclass.Page{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Label, result.Kind, result.Lang)
	// Output: review single ru
}

func ExampleClassifier_Explain() {
	c, err := pageclass.New(pageclass.Options{})
	if err != nil {
		log.Fatal(err)
	}
	e, err := c.Explain(strings.NewReader(productPage), pageclass.Page{})
	if err != nil {
		log.Fatal(err)
	}
	for _, contribution := range e.WhyShop.Contributions {
		if contribution.Feature == "button:add to cart" {
			fmt.Println("pushes toward shop:", contribution.Value > 0)
		}
	}
	// Output: pushes toward shop: true
}

func ExampleFeed() {
	c, err := pageclass.New(pageclass.Options{})
	if err != nil {
		log.Fatal(err)
	}
	feed := c.NewFeed(pageclass.Page{})
	for z := html.NewTokenizer(strings.NewReader(productPage)); z.Next() != html.ErrorToken; {
		token := z.Token() // the indexer does its own work with the token here
		feed.Add(token)
	}
	result, err := feed.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Label)
	// Output: shop
}

package features_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/pageclass/pageclass/features"
)

func ExampleRead() {
	const page = `<title>Steel kettles</title>
<p>A kettle for $39.00, or two kettles for $70.00.</p><button>Add to cart</button>`

	set, err := features.Read(strings.NewReader(page), features.Page{URL: "https://kitchen.example/kettles"})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"title:kettl", "text:kettl", "button:cart", "count:prices>=2", "count:prices>=4"} {
		fmt.Println(name, set[name])
	}
	// Output:
	// title:kettl 1
	// text:kettl 2
	// button:cart 1
	// count:prices>=2 1
	// count:prices>=4 0
}

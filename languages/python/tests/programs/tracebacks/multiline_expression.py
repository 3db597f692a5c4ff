def price(item, count, discount):
    return (
        item["price"]
        * count
        - discount
    )


print(price({"price": 2}, 3, 1))
total = price(
    {"price": 2},
    count=3,
    discount="none",
)
print(total)

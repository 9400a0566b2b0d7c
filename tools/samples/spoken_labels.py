"""English names and wheel labels such as a family might type. Model-written, not collected."""

NAMES = (
    "Oliver", "Amelia", "George", "Isla", "Noah", "Olivia", "Harry", "Emily", "Jack", "Sophie",
    "Charlie", "Grace", "Thomas", "Lily", "Muhammad", "Priya", "Aisha", "Mateo", "Chloe", "Ethan",
    "Hannah", "Benjamin", "Zoe", "Lucas", "Freya", "Daniel", "Ruby", "Samuel", "Maya", "Henry",
    "Granny", "Grandpa", "Uncle Peter", "Auntie Rose", "Mrs Taylor", "Mr Patel", "Emma Wilson",
    "James Brown", "Sarah Jones", "David Chen",
)  # fmt: skip
LABELS = (
    "Apple", "Banana", "Chocolate", "Pizza", "Milk", "Bread", "Owl", "Fox", "Elephant", "Rabbit",
    "Giraffe", "Penguin", "Purple", "Yellow", "Triangle", "Circle", "Saturday", "Swimming",
    "Football", "Library", "Playground", "Team 3", "Left hand", "Right foot", "Miss a turn",
    "Spin again", "Feed the cat", "Wash the dishes", "Tidy your room", "Brush your teeth",
    "Read a story", "Sing a song", "Clap your hands", "Jump 5 times", "Touch your toes",
    "Find something red!", "Roar like a lion", "Water the plants", "10 points", "Who goes first?",
)  # fmt: skip

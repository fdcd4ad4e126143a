"use client";
import { createDetector } from "barb-spans";
import { watch } from "barb-spans/widget";
import { useEffect, useRef, useState } from "react";

export default function Page() {
  const field = useRef(null);
  const [word, setWord] = useState("");
  useEffect(() => watch(field.current), []);
  useEffect(() => {
    const loading = createDetector();
    loading
      .then((detector) => detector.detect("You are an idiot."))
      .then(({ spans }) => setWord(spans[0].text));
    return () => void loading.then((detector) => detector.dispose());
  }, []);
  return (
    <>
      <output>{word}</output>
      <textarea ref={field} />
    </>
  );
}

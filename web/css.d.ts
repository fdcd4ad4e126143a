// The build bundles an imported style sheet as its text.
declare module "*.css" {
  const text: string;
  export default text;
}

export default { reactStrictMode: true, serverExternalPackages: ["barb-spans"] };
